#include "runtime/depot/stack_depot.h"

#include <gtest/gtest.h>

#include <map>

#include "runtime/depot/stack_packer.h"
#include "runtime/depot/test_segment.h"
#include "runtime/depot/test_traces.h"

namespace origo {
namespace {

class StackDepotTest : public testing::Test {
 protected:
  StackId Put(const OwnedTrace& trace) {
    return depot_.Put(trace.frames, trace.tag).value_or(StackDepot::kUnknown);
  }

  Segment segment_ = TestSegment(1 << 20);
  StackDepot depot_{segment_};
  Trace loaded_;
};

TEST_F(StackDepotTest, TellsApartOrderLengthAndTag) {
  EXPECT_EQ(Put({}), StackId::kEmpty);
  Put({{}, 1});
  Put({{Frame{0}}, 0});
  Put({{Frame{0}, Frame{0}}, 0});
  Put({{Frame{1}, Frame{2}}, 0});
  Put({{Frame{2}, Frame{1}}, 0});
  Put({{Frame{2}, Frame{1}}, 1});
  Put({{Frame{2}, Frame{1}}, 1});
  EXPECT_EQ(depot_.size(), 6U);
}

TEST_F(StackDepotTest, KnowsOnlyItsOwnIds) {
  EXPECT_TRUE(depot_.Get(StackId::kEmpty, loaded_));
  EXPECT_FALSE(depot_.Get(StackId{1}, loaded_));
  EXPECT_FALSE(depot_.Get(StackDepot::kUnknown, loaded_));
}

TEST_F(StackDepotTest, CountsUses) {
  const StackId used = Put({{Frame{1}}, 0});
  const StackId unused = Put({{Frame{2}}, 0});
  for (const StackId id : {used, used, StackDepot::kUnknown}) {
    depot_.CountUse(id);
  }
  EXPECT_EQ(depot_.UseCount(used), 2U);
  EXPECT_EQ(depot_.UseCount(unused), 0U);
  EXPECT_EQ(depot_.UseCount(StackDepot::kUnknown), 0U);
}

TEST_F(StackDepotTest, KeepsItsIdsWhenPackedAndFull) {
  std::map<StackId, OwnedTrace> model;
  NoiseTraces noise(1);
  WalkTraces walk(1, 20);
  for (int step = 0;; ++step) {
    const OwnedTrace trace = step < 3000 ? walk.Next() : noise.Next();
    const StackId id = Put(trace);
    if (id == StackDepot::kUnknown) break;
    ASSERT_EQ(model.emplace(id, trace).first->second, trace);
    PackCompletedBlocks(depot_.store());
  }
  EXPECT_TRUE(Budget(segment_).full());
  EXPECT_GT(depot_.store().freed_bytes(), 0U);
  EXPECT_LE(CommittedBytes(segment_), 1U << 20);
  for (const auto& [id, trace] : model) {
    ASSERT_EQ(Put(trace), id);
    ASSERT_TRUE(depot_.Get(id, loaded_) && trace.Equals(loaded_));
  }
}

}  // namespace
}  // namespace origo
