#include "runtime/depot/origin_depot.h"

#include <gtest/gtest.h>

#include <vector>

#include "runtime/depot/test_segment.h"

namespace origo {
namespace {

class OriginDepotTest : public testing::Test {
 protected:
  OriginId Chain(OriginId previous) {
    const auto edge = depot_.Put({StackId{9}, previous});
    return edge ? ChainedOrigin(edge->id, 1) : OriginId::kNone;
  }

  Segment segment_ = TestSegment(1 << 20);
  OriginDepot depot_{segment_};
};

TEST_F(OriginDepotTest, GivesEachEdgeOneIdUntilFull) {
  const auto edge = [](size_t i) {
    return Edge{static_cast<StackId>(i % 7), static_cast<OriginId>(i / 7)};
  };
  std::vector<EdgeId> ids;
  while (const auto put = depot_.Put(edge(ids.size()))) {
    ASSERT_TRUE(put->is_new);
    ids.push_back(put->id);
  }
  EXPECT_TRUE(Budget(segment_).full());
  EXPECT_EQ(depot_.size(), ids.size());
  EXPECT_EQ(depot_.bytes(), Budget(segment_).held());
  EXPECT_GT(depot_.bytes(), 1U << 19);
  for (size_t i = 0; i < ids.size(); ++i) {
    const auto again = depot_.Put(edge(i));
    ASSERT_TRUE(again && !again->is_new && again->id == ids[i]);
    ASSERT_EQ(depot_.Get(ids[i]), edge(i));
  }
}

TEST_F(OriginDepotTest, KnowsOnlyItsOwnIds) {
  EXPECT_FALSE(depot_.Get(EdgeId::kNone));
  EXPECT_FALSE(depot_.Get(EdgeId{1}));
}

TEST_F(OriginDepotTest, FindsTheRootOfAChain) {
  for (const OriginId root :
       {HeapOrigin(StackId{5}), VariableOrigin(VariableId{5})}) {
    EXPECT_EQ(depot_.Root(root), root);
    EXPECT_EQ(depot_.Root(Chain(Chain(Chain(root)))), root);
  }
}

TEST_F(OriginDepotTest, FindsNoRootInALoop) {
  const OriginId loop = ChainedOrigin(EdgeId{1}, 1);
  ASSERT_EQ(Chain(loop), loop);
  EXPECT_EQ(depot_.Root(loop), OriginId::kNone);
}

TEST(Origin, SpellsEachKindAsMemorySanitizerDoes) {
  EXPECT_EQ(Raw(HeapOrigin(StackId{5})), 5U);
  EXPECT_EQ(Raw(VariableOrigin(VariableId{5})), 0x80000005U);
  const OriginId chained = ChainedOrigin(EdgeId{5}, 7);
  EXPECT_EQ(Raw(chained), 0xf0000005U);
  EXPECT_EQ(DepthOf(chained), 7U);
  EXPECT_EQ(EdgeOf(chained), EdgeId{5});
  EXPECT_FALSE(IsChainedOrigin(VariableOrigin(VariableId{5})));
}

}  // namespace
}  // namespace origo
