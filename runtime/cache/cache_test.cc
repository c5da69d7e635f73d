#include "runtime/cache/cache.h"

#include <gtest/gtest.h>

#include <array>

namespace origo {
namespace {

constexpr uint64_t kKey = 0x0123456789abcdef;

class CacheTest : public testing::Test {
 protected:
  std::array<CacheSlot, 4> slots_{};
  Cache cache_{slots_};
};

TEST_F(CacheTest, StartsEmpty) {
  EXPECT_EQ(cache_.Find(0), Cache::kMiss);
  EXPECT_EQ(cache_.Find(kKey), Cache::kMiss);
}

TEST_F(CacheTest, ChecksEveryBitOfTheKey) {
  cache_.Insert(kKey, 7);
  EXPECT_EQ(cache_.Find(kKey), 7U);
  for (int bit = 0; bit < 64; ++bit) {
    EXPECT_EQ(cache_.Find(kKey ^ uint64_t{1} << bit), Cache::kMiss);
  }
}

TEST_F(CacheTest, EvictsOnlyTheSameSlot) {
  cache_.Insert(kKey, 1);
  cache_.Insert(~kKey, 2);
  cache_.Insert(kKey + 1, 3);
  EXPECT_EQ(cache_.Find(kKey), Cache::kMiss);
  EXPECT_EQ(cache_.Find(~kKey), 2U);
  EXPECT_EQ(cache_.Find(kKey + 1), 3U);
}

TEST_F(CacheTest, KeysOfOneSlotShareItsLineUntilThatIsFull) {
  for (uint32_t i = 1; i <= 4; ++i) cache_.InsertInLine(kKey + i, i);
  for (uint32_t i = 1; i <= 4; ++i) EXPECT_EQ(cache_.FindInLine(kKey + i), i);
  cache_.InsertInLine(kKey, 5);
  EXPECT_EQ(cache_.FindInLine(kKey), 5U);
  EXPECT_EQ(cache_.FindInLine(kKey + 3), 3U);
  EXPECT_EQ(cache_.FindInLine(kKey + 4), Cache::kMiss);
}

TEST_F(CacheTest, AHalfWrittenSlotIsAMiss) {
  cache_.Insert(kKey, 1);
  const uint64_t old_low = slots_[0].low;
  cache_.Insert(kKey + 1, 2);
  slots_[0].low = old_low;
  EXPECT_EQ(cache_.Find(kKey), Cache::kMiss);
  EXPECT_EQ(cache_.Find(kKey + 1), Cache::kMiss);
}

TEST_F(CacheTest, TheL2FillsAnotherThreadsL1) {
  TwoLevelCache<2> writer;
  TwoLevelCache<2> reader;
  EXPECT_EQ(reader.Find(kKey, cache_), Cache::kMiss);
  writer.Insert(kKey, 7, cache_);
  EXPECT_EQ(writer.FindInL1(kKey), 7U);
  EXPECT_EQ(reader.FindInL1(kKey), Cache::kMiss);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(reader.Find(kKey, cache_), 7U);
  EXPECT_EQ(reader.counts().misses, 1U);
  EXPECT_EQ(reader.counts().l2_hits, 1U);
  EXPECT_EQ(reader.counts().l1_hits, 2U);
}

}  // namespace
}  // namespace origo
