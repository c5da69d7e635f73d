// A cache from 64-bit keys to non-zero 32-bit values. The same
// code is a thread's L1 and the segment's L2, for stacks and for origin edges.
//
// Layout: a slot is two words, each holding one half of the key and the whole
// value. The top bits of the key choose the slot, so keys must be hashes.
//
// Ordering: each word is stored with release and loaded with acquire, so a hit
// sees what its writer put in the depot. A slot that is half written, by a
// running writer, a dead one or one that a signal interrupted, holds two
// different values or the wrong half of a key, and is a miss.

#ifndef ORIGO_RUNTIME_CACHE_CACHE_H_
#define ORIGO_RUNTIME_CACHE_CACHE_H_

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

namespace origo {

struct alignas(16) CacheSlot {
  std::atomic<uint64_t> high;
  std::atomic<uint64_t> low;
};

class Cache {
 public:
  static constexpr uint32_t kMiss = 0;

  static constexpr size_t kSlotsPerLine = 4;

  // The number of slots is a power of two, and at least two.
  explicit Cache(std::span<CacheSlot> slots)
      : slots_(slots.data()), shift_(64 - std::countr_zero(slots.size())) {}

  uint32_t Find(uint64_t key) const { return Read(slots_[key >> shift_], key); }

  // Evicts whatever was in the key's slot.
  void Insert(uint64_t key, uint32_t value) const {
    Write(slots_[key >> shift_], key, value);
  }

  // The same, but the key may take an empty slot of the same cache line: that
  // costs no more trips to memory. Needs at least kSlotsPerLine slots.
  uint32_t FindInLine(uint64_t key) const {
    uint32_t found = kMiss;
    for (size_t way = 0; way < kSlotsPerLine; ++way) {
      found = std::max(found, Read(slots_[key >> shift_ ^ way], key));
    }
    return found;
  }

  void InsertInLine(uint64_t key, uint32_t value) const {
    size_t way = kSlotsPerLine - 1;
    while (way != 0 && slots_[key >> shift_ ^ way].high.load(
                           std::memory_order_relaxed) != 0)
      --way;
    Write(slots_[key >> shift_ ^ way], key, value);
  }

 private:
  static uint32_t Read(const CacheSlot& slot, uint64_t key) {
    const uint64_t high = slot.high.load(std::memory_order_acquire);
    const uint64_t low = slot.low.load(std::memory_order_acquire);
    const auto value = static_cast<uint32_t>(high);
    return ((high ^ key) >> 32 | (low ^ LowWord(key, value))) == 0 ? value
                                                                   : kMiss;
  }

  static void Write(CacheSlot& slot, uint64_t key, uint32_t value) {
    slot.high.store(HighWord(key, value), std::memory_order_release);
    slot.low.store(LowWord(key, value), std::memory_order_release);
  }

  static uint64_t HighWord(uint64_t key, uint32_t value) {
    return (key >> 32) << 32 | value;
  }
  static uint64_t LowWord(uint64_t key, uint32_t value) {
    return key << 32 | value;
  }

  CacheSlot* slots_;
  int shift_;
};

struct CacheCounts {
  uint64_t l1_hits = 0;
  uint64_t l2_hits = 0;
  uint64_t misses = 0;
};

// One thread's L1, in front of an L2 that the caller names.
template <size_t kSlots>
class TwoLevelCache {
 public:
  // For hot paths. After a miss here, call Find.
  [[gnu::always_inline]] uint32_t FindInL1(uint64_t key) {
    const uint32_t value = Cache(slots_).Find(key);
    if (value != Cache::kMiss) [[likely]] {
      ++counts_.l1_hits;
    }
    return value;
  }

  uint32_t Find(uint64_t key, const Cache& l2) {
    if (const uint32_t value = FindInL1(key)) return value;
    const uint32_t value = l2.FindInLine(key);
    if (value == Cache::kMiss) {
      ++counts_.misses;
    } else {
      ++counts_.l2_hits;
      Cache(slots_).Insert(key, value);
    }
    return value;
  }

  void Insert(uint64_t key, uint32_t value, const Cache& l2) {
    Cache(slots_).Insert(key, value);
    l2.InsertInLine(key, value);
  }

  CacheCounts& counts() { return counts_; }

 private:
  CacheCounts counts_;
  std::array<CacheSlot, kSlots> slots_{};
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_CACHE_H_
