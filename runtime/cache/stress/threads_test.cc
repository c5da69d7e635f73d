#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <random>
#include <thread>
#include <vector>

#include "runtime/cache/stress/workload.h"
#include "runtime/depot/stack_packer.h"

namespace origo {
namespace {

template <typename Body>
void InThreads(Body body) {
  std::vector<std::jthread> threads(8);
  uint64_t seed = 0;
  for (std::jthread& thread : threads) thread = std::jthread(body, ++seed);
}

TEST(Threads, AgreeOnIdsBesideThePacker) {
  constexpr uint32_t kKeys = 2000;
  Workload workload(4 << 20, kKeys);
  StackStore& store = workload.tables().stacks.store();
  {
    const std::jthread packer([&](const std::stop_token& stop) {
      for (int turn = 0; !stop.stop_requested(); ++turn) {
        PackCompletedBlocks(store, static_cast<Codec>(turn % 3));
        std::this_thread::yield();
      }
    });
    InThreads([&](uint64_t seed) { EXPECT_TRUE(workload.Race(seed)); });
  }
  PackCompletedBlocks(store);
  EXPECT_GT(store.freed_bytes(), store.bytes());
  EXPECT_EQ(workload.tables().stacks.size(), kKeys);
  for (uint32_t key = 0; key < kKeys; ++key) {
    ASSERT_TRUE(workload.Published(key) && workload.Check(key)) << key;
  }
}

TEST(Threads, NeverGetAWrongHitFromCrowdedSlots) {
  std::array<CacheSlot, 2> slots{};
  const Cache l2(slots);
  std::atomic<uint64_t> l2_hits = 0;
  InThreads([&](uint64_t seed) {
    std::mt19937_64 random(seed);
    TwoLevelCache<2> cache;
    for (int step = 0; step < 100000; ++step) {
      const auto value = static_cast<uint32_t>(1 + random() % 8);
      const uint32_t found = cache.Find(Mix(value), l2);
      ASSERT_TRUE(found == Cache::kMiss || found == value);
      if (random() % 2 == 0) l2.Insert(Mix(value), value);
    }
    l2_hits += cache.counts().l2_hits;
  });
  EXPECT_GT(l2_hits, 0U);
}

}  // namespace
}  // namespace origo
