// Two L1 caches and their L2 against a plain map: a hit is never wrong, also
// after evictions and after writers that stopped halfway.

#include <array>
#include <cstdint>
#include <map>

#include "fuzzers/fuzz.h"
#include "runtime/cache/cache.h"

namespace origo {

void Fuzz(FuzzedDataProvider& input) {
  std::array<CacheSlot, 4> slots{};
  const Cache l2(slots);
  std::array<TwoLevelCache<2>, 2> threads;
  std::map<uint64_t, uint32_t> model;
  uint64_t key = 0;
  while (input.remaining_bytes() > 0) {
    // Keys that are a bit apart collide, in their slot and in half of the key.
    key ^= uint64_t{1} << input.ConsumeIntegralInRange(0, 63);
    const uint32_t value = model.emplace(key, model.size() + 1).first->second;
    TwoLevelCache<2>& cache = threads[input.ConsumeBool() ? 1 : 0];
    const CacheCounts before = cache.counts();
    const uint32_t found = cache.Find(key, l2);
    Check(found == Cache::kMiss || found == value);
    Check(cache.counts().misses - before.misses == (found == value ? 0 : 1));
    if (input.ConsumeBool()) {
      cache.Insert(key, value, l2);
      Check(cache.FindInL1(key) == value && l2.FindInLine(key) == value);
    } else if (input.ConsumeBool()) {
      CacheSlot& slot = slots[key >> 62];
      auto& word = input.ConsumeBool() ? slot.high : slot.low;
      const uint64_t unwritten = word;
      l2.Insert(key, value);
      word = unwritten;
    }
  }
}

}  // namespace origo
