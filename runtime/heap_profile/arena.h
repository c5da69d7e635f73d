// The memory of a profiled program's heap.
//
// Each size class has a region of its own. Every size is a whole number of
// granules, so no two blocks share a counter. What is known of a block lies
// outside it, where a buggy program does not write. Callers hold the heap lock.

#ifndef ORIGO_RUNTIME_HEAP_PROFILE_ARENA_H_
#define ORIGO_RUNTIME_HEAP_PROFILE_ARENA_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/cache/profiling.h"

namespace origo {

inline constexpr size_t kGranuleBytes = size_t{1} << kGranuleBits;

// Zeroed memory that costs nothing until it is used. Exits on failure.
void* Reserve(size_t size, uintptr_t address = 0);

// Sets the counters of `size` bytes to zero, and returns what they held.
inline uint64_t TakeAccesses(uintptr_t address, size_t size) {
  auto* counter =
      reinterpret_cast<uint64_t*>(kCountersAddress) + (address >> kGranuleBits);
  uint64_t sum = 0;
  for (size_t offset = 0; offset < size; offset += kGranuleBytes, ++counter) {
    // A write would commit the counters of memory that was never touched.
    if (*counter == 0) continue;
    sum += *counter;
    *counter = 0;
  }
  return sum;
}

struct Block {
  uint64_t size : 40;    // As asked for.
  uint64_t record : 23;  // One more than its index in the ledger; or zero.
  uint64_t live : 1;
  union {
    uint64_t birth;  // The count of allocations, this one included.
    uintptr_t next_free;
  };
};

class Arena {
 public:
  static constexpr size_t kMaxBytes = size_t{1} << 35;
  // A free block of this size goes back to the system, and so holds zeros.
  static constexpr size_t kReleasedBytes = size_t{1} << 22;

  // Maps the regions and the counters. Comes before everything else.
  void Map();
  bool mapped() const { return base_ != 0; }

  // Zero if there is no room. A size that is a power of two is aligned to it.
  uintptr_t Take(size_t size) {
    if (size > kMaxBytes) return 0;
    const size_t index = ClassOf(size);
    Region& region = regions_[index];
    if (const uintptr_t address = region.free) {
      region.free = BlockAt(address).next_free;
      return address;
    }
    if (region.used + SizeOf(index) > kRegionBytes) return 0;
    region.used += SizeOf(index);
    return base_ + index * kRegionBytes + region.used - SizeOf(index);
  }

  void Give(uintptr_t address) {
    if (CapacityAt(address) >= kReleasedBytes) Release(address);
    Region& region = regions_[(address - base_) / kRegionBytes];
    BlockAt(address).next_free = region.free;
    region.free = address;
  }

  bool IsLive(uintptr_t address) const {
    return address - base_ < kClasses * kRegionBytes &&
           address % kGranuleBytes == 0 && BlockAt(address).live != 0;
  }
  Block& BlockAt(uintptr_t address) const {
    return blocks_[(address - base_) >> kGranuleBits];
  }
  size_t CapacityAt(uintptr_t address) const {
    return SizeOf((address - base_) / kRegionBytes);
  }
  // Whether Take(size) might have returned `address`.
  bool Suits(uintptr_t address, size_t size) const {
    return size <= kMaxBytes && SizeOf(ClassOf(size)) == CapacityAt(address);
  }

  template <typename Visit>
  void ForEachLive(Visit visit) const {
    for (size_t index = 0; index < kClasses; ++index) {
      const uintptr_t start = base_ + index * kRegionBytes;
      for (size_t at = 0; at < regions_[index].used; at += SizeOf(index)) {
        if (IsLive(start + at)) visit(start + at);
      }
    }
  }

 private:
  static constexpr size_t kRegionBytes = kMaxBytes * 2;
  static constexpr size_t kClasses = 112;

  // One to eight granules, then four classes to each doubling.
  static constexpr size_t ClassOf(size_t size) {
    const size_t last = (std::max<size_t>(size, 1) - 1) >> kGranuleBits;
    if (last < 8) return last;
    const size_t shift = std::bit_width(last) - 3;
    return shift * 4 + (last >> shift);
  }
  static constexpr size_t SizeOf(size_t index) {
    if (index < 8) return (index + 1) * kGranuleBytes;
    return (index % 4 + 5) * kGranuleBytes << (index / 4 - 1);
  }

  void Release(uintptr_t address) const;

  struct Region {
    uintptr_t free;
    size_t used;
  };

  uintptr_t base_ = 0;
  Block* blocks_ = nullptr;  // By granule.
  std::array<Region, kClasses> regions_{};
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_HEAP_PROFILE_ARENA_H_
