// ORIGO_KILLS in the environment sets the number of writers that are killed.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "runtime/cache/stress/process.h"
#include "runtime/cache/stress/workload.h"
#include "runtime/depot/stack_packer.h"

namespace origo {
namespace {

TEST(Processes, GetTheSameIdsInAnyOrder) {
  constexpr uint32_t kKeys = 3000;
  Workload workload(64 << 20, kKeys);
  std::array<std::optional<TestProcess>, 8> processes;
  std::vector<uint32_t> keys(kKeys);
  std::iota(keys.begin(), keys.end(), 0);
  std::mt19937_64 random(1);
  for (auto& process : processes) {
    std::ranges::shuffle(keys, random);
    process.emplace([&] {
      return std::ranges::all_of(
          keys, [&](uint32_t key) { return workload.Put(key); });
    });
  }
  for (auto& process : processes) EXPECT_TRUE(process && process->Succeeded());
  for (const uint32_t key : keys) {
    ASSERT_TRUE(workload.Published(key) && workload.Check(key));
  }
  EXPECT_EQ(workload.tables().stacks.size(), kKeys);
  EXPECT_EQ(workload.tables().origins.size(), kKeys);

  Workload alone(64 << 20, kKeys);
  for (const uint32_t key : keys) alone.Put(key);
  EXPECT_LE(workload.tables().budget.held() * 5,
            alone.tables().budget.held() * 6);
}

// Kills writers, and now and then the packer, until the keys run out. Returns
// the number of writers killed.
int KillDuringOneSegment(std::mt19937_64& random) {
  constexpr uint32_t kKeys = 12000;
  Workload workload(16 << 20, kKeys);
  StackStore& store = workload.tables().stacks.store();
  std::array<std::optional<TestProcess>, 3> writers;
  std::optional<TestProcess> packer;
  int kills = 0;
  while (workload.taken() < kKeys) {
    std::optional<TestProcess>& writer = writers[random() % writers.size()];
    if (writer) {
      EXPECT_TRUE(writer->Kill());
      ++kills;
    }
    writer.emplace([&, seed = random()] { return workload.Race(seed); });
    if (!packer || random() % 4 == 0) {
      EXPECT_TRUE(!packer || packer->Kill());
      packer.emplace([&, codec = static_cast<Codec>(random() % 3)] {
        for (;; usleep(100)) PackCompletedBlocks(store, codec);
        return true;
      });
    }
    usleep(random() % 1000);
  }
  for (auto& writer : writers) EXPECT_TRUE(!writer || writer->Succeeded());
  EXPECT_TRUE(packer && packer->Kill());

  PackCompletedBlocks(store);
  const StackBlocks& blocks = store.blocks();
  for (uint64_t i = 0; i < blocks.taken_words() / blocks.block_words; ++i) {
    EXPECT_TRUE(StackBlocks::IsPacked(blocks.states[i])) << i;
  }
  int unpublished = 0;
  for (uint32_t key = 0; key < kKeys; ++key) {
    EXPECT_TRUE(workload.Check(key)) << key;
    unpublished += workload.Published(key) ? 0 : 1;
    EXPECT_TRUE(workload.Put(key)) << key;
  }
  EXPECT_LE(unpublished, kills);
  return kills;
}

TEST(Processes, LoseNoPublishedIdWhenKilled) {
  const char* wanted = std::getenv("ORIGO_KILLS");
  std::mt19937_64 random(1);
  for (int left = wanted == nullptr ? 100 : std::stoi(wanted);
       left > 0 && !HasFailure();) {
    left -= KillDuringOneSegment(random);
  }
}

}  // namespace
}  // namespace origo
