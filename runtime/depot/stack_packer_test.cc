#include "runtime/depot/stack_packer.h"

#include <gtest/gtest.h>

#include <random>

#include "runtime/depot/test_store.h"

namespace origo {
namespace {

class EachCodec : public testing::TestWithParam<Codec> {};

INSTANTIATE_TEST_SUITE_P(Packer, EachCodec,
                         testing::Values(Codec::kDelta, Codec::kLzw,
                                         Codec::kCallGraph));

TEST_P(EachCodec, ReachesItsRatioOnPermutations) {
  TestStore test(256);
  ASSERT_EQ(test.block_bytes(), 8U << 20);
  PermutationTraces traces;
  for (int block = 0; block < 2; ++block) {
    ASSERT_TRUE(test.CompleteBlock(traces));
    const uint64_t freed = PackCompletedBlocks(test.store, GetParam());
    EXPECT_GE(test.block_bytes() / (test.block_bytes() - freed),
              GetParam() == Codec::kDelta ? 6U : 125U);
  }
  EXPECT_EQ(test.CountLost(), 0U);
}

TEST_P(EachCodec, GivesBytesBackForGood) {
  TestStore test(16);
  WalkTraces traces(1, 20);
  ASSERT_TRUE(test.CompleteBlock(traces));
  ASSERT_TRUE(test.CompleteBlock(traces));
  const uint64_t bytes = test.store.bytes();
  const uint64_t committed = CommittedBytes(test.segment);

  const uint64_t freed = PackCompletedBlocks(test.store, GetParam());
  EXPECT_GT(freed, test.block_bytes() / 2);
  EXPECT_EQ(test.CountLost(), 0U);
  EXPECT_EQ(test.store.freed_bytes(), freed);
  EXPECT_EQ(test.store.bytes(), bytes - freed);
  EXPECT_EQ(Budget(test.segment).held(), bytes - freed);
  EXPECT_LE(CommittedBytes(test.segment), committed - freed + kPageBytes);
  EXPECT_EQ(PackCompletedBlocks(test.store, GetParam()), 0U);
}

TEST_P(EachCodec, LeavesABlockThatWouldNotShrink) {
  TestStore test(4);
  NoiseTraces noise(1);
  ASSERT_TRUE(test.CompleteBlock(noise));
  EXPECT_EQ(PackCompletedBlocks(test.store, GetParam()), 0U);
  WalkTraces traces(1, 20);
  ASSERT_TRUE(test.CompleteBlock(traces));
  EXPECT_GT(PackCompletedBlocks(test.store, GetParam()), 0U);
  EXPECT_EQ(test.CountLost(), 0U);
}

TEST(Packer, LeavesTheOpenBlock) {
  TestStore test(1);
  test.Add({{Frame{1}}, 1});
  EXPECT_EQ(PackCompletedBlocks(test.store), 0U);
}

TEST(Packer, LetsASmallSegmentHoldManyTimesItsLimit) {
  for (const uint64_t limit_mb : {1, 4}) {
    TestStore test(limit_mb);
    WalkTraces traces(limit_mb, 20);
    uint64_t freed = 0;
    while (test.CompleteBlock(traces)) freed += PackCompletedBlocks(test.store);
    EXPECT_GT(freed, 10 * (limit_mb << 20));
    EXPECT_TRUE(Budget(test.segment).full());
    EXPECT_LE(CommittedBytes(test.segment), limit_mb << 20);
    EXPECT_EQ(test.CountLost(101), 0U);
  }
}

TEST(Packer, PacksAroundWritersThatDied) {
  TestStore test(1);
  WalkTraces traces(1, 20);
  for (uint64_t written = 0; written <= 10; ++written) {
    test.Abandon(9, written);
    test.Add(traces.Next());
  }
  ASSERT_TRUE(test.CompleteBlock(traces));
  EXPECT_GT(PackCompletedBlocks(test.store), 0U);
  EXPECT_EQ(test.CountLost(), 0U);
}

TEST(Packer, CarriesOnAfterAPackerThatDied) {
  TestStore test(1);
  WalkTraces traces(1, 20);
  ASSERT_TRUE(test.CompleteBlock(traces));
  test.store.blocks().states[0] = StackBlocks::kSealed;
  EXPECT_GT(PackCompletedBlocks(test.store), 0U);
  test.store.blocks().counters.finished_blocks = 0;
  EXPECT_EQ(PackCompletedBlocks(test.store), 0U);
  EXPECT_EQ(test.store.blocks().counters.finished_blocks, 1U);
  EXPECT_EQ(test.CountLost(), 0U);
}

TEST(Packer, DoesNotFollowADamagedCounter) {
  TestStore test(256);
  test.store.blocks().counters.taken_words = UINT64_MAX;
  EXPECT_EQ(PackCompletedBlocks(test.store), 0U);
  EXPECT_LT(CommittedBytes(test.segment), 1U << 20);
}

TEST(Packer, KeepsEveryTraceUnderAnyOrderOfCalls) {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    std::mt19937_64 random(seed);
    TestStore test(2);
    WalkTraces traces(seed, 1 + random() % kMaxFrames);
    NoiseTraces noise(seed);
    for (int step = 0; step < 3000; ++step) {
      ASSERT_TRUE(test.Add(random() % 50 == 0 ? noise.Next() : traces.Next()));
      if (random() % 100 == 0) {
        PackCompletedBlocks(test.store, static_cast<Codec>(random() % 3));
      }
      ASSERT_TRUE(test.Loads(random() % test.added.size())) << seed;
    }
  }
}

}  // namespace
}  // namespace origo
