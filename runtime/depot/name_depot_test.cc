#include "runtime/depot/name_depot.h"

#include <gtest/gtest.h>

#include <string>

#include "runtime/depot/test_segment.h"

namespace origo {
namespace {

class NameDepotTest : public testing::Test {
 protected:
  Segment segment = TestSegment(1 << 20);
  NameDepot depot{segment};
};

TEST_F(NameDepotTest, KeepsTextWithANulAfterIt) {
  for (const std::string text : {"", "a", "ab", "/tmp/é è/lib.so"}) {
    const NameId id = depot.PutName(text);
    ASSERT_NE(id, NameId::kNone);
    depot.PutName(text + "next");
    EXPECT_EQ(depot.PutName(text), id);
    const std::string_view name = depot.GetName(id);
    EXPECT_EQ(name, text);
    EXPECT_EQ(*name.end(), '\0');
  }
}

TEST_F(NameDepotTest, KeepsModulesAndVariables) {
  const ModuleId module = depot.PutModule("/lib/a.so");
  EXPECT_NE(depot.PutModule("/lib/b.so"), module);
  EXPECT_EQ(depot.PutModule("/lib/a.so"), module);
  EXPECT_EQ(depot.GetModule(module), "/lib/a.so");

  const Variable variable{MakeFrame(module, 16), depot.PutName("x")};
  const VariableId id = depot.PutVariable(variable);
  EXPECT_NE(depot.PutVariable({variable.frame, NameId::kNone}), id);
  EXPECT_EQ(depot.PutVariable(variable), id);
  EXPECT_EQ(depot.GetVariable(id), variable);
}

TEST_F(NameDepotTest, KnowsOnlyItsOwnIds) {
  EXPECT_EQ(depot.GetName(NameId{1}), "");
  EXPECT_EQ(depot.GetModule(ModuleId{1}), "");
  EXPECT_FALSE(depot.GetVariable(VariableId{1}));
}

TEST_F(NameDepotTest, RefusesWhatDoesNotFitAndKeepsTheRest) {
  const NameId id = depot.PutName("kept");
  EXPECT_EQ(depot.PutModule(std::string(1 << 20, 'x')), ModuleId::kNone);
  EXPECT_TRUE(Budget(segment).full());
  EXPECT_EQ(depot.PutName("kept"), id);
}

}  // namespace
}  // namespace origo
