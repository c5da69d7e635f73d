#include "runtime/depot/name_depot.h"

#include <gtest/gtest.h>

#include <string>

#include "runtime/depot/test_segment.h"

namespace origo {
namespace {

class NameDepotTest : public testing::Test {
 protected:
  Segment segment_ = TestSegment(1 << 20);
  NameDepot depot_{segment_};
};

TEST_F(NameDepotTest, KeepsTextWithANulAfterIt) {
  for (const std::string text : {"", "a", "ab", "/tmp/é è/lib.so"}) {
    const NameId id = depot_.PutName(text);
    ASSERT_NE(id, NameId::kNone);
    depot_.PutName(text + "next");
    EXPECT_EQ(depot_.PutName(text), id);
    const std::string_view name = depot_.GetName(id);
    EXPECT_EQ(name, text);
    EXPECT_EQ(*name.end(), '\0');
  }
}

TEST_F(NameDepotTest, KeepsModulesAndVariables) {
  const ModuleId module = depot_.PutModule("/lib/a.so");
  EXPECT_NE(depot_.PutModule("/lib/b.so"), module);
  EXPECT_EQ(depot_.PutModule("/lib/a.so"), module);
  EXPECT_EQ(depot_.GetModule(module), "/lib/a.so");

  const Variable variable{MakeFrame(module, 16), depot_.PutName("x")};
  const VariableId id = depot_.PutVariable(variable);
  EXPECT_NE(depot_.PutVariable({variable.frame, NameId::kNone}), id);
  EXPECT_EQ(depot_.PutVariable(variable), id);
  EXPECT_EQ(depot_.GetVariable(id), variable);
}

TEST_F(NameDepotTest, KnowsOnlyItsOwnIds) {
  EXPECT_EQ(depot_.GetName(NameId{1}), "");
  EXPECT_EQ(depot_.GetModule(ModuleId{1}), "");
  EXPECT_FALSE(depot_.GetVariable(VariableId{1}));
}

TEST_F(NameDepotTest, RefusesWhatDoesNotFitAndKeepsTheRest) {
  const NameId id = depot_.PutName("kept");
  EXPECT_EQ(depot_.PutModule(std::string(1 << 20, 'x')), ModuleId::kNone);
  EXPECT_TRUE(Budget(segment_).full());
  EXPECT_EQ(depot_.PutName("kept"), id);
}

}  // namespace
}  // namespace origo
