// Blocks that this thread has freed, kept in front of MemorySanitizer's
// allocator. To that allocator they are still in use, with a size of zero.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_BLOCK_CACHE_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_BLOCK_CACHE_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/process.h"

namespace origo::msan {

// The allocator's geometry: each size class has a region, with its blocks at
// the start, and their sizes growing down from a fixed place near the end.
inline constexpr uintptr_t kHeapStart = 0x700000000000;
inline constexpr int kRegionBits = 36;
inline constexpr uintptr_t kRegionBytes = uintptr_t{1} << kRegionBits;
inline constexpr uintptr_t kSizesEnd = kRegionBytes - kRegionBytes / 8;

inline constexpr size_t kMaxAllocationBytes = size_t{1} << 40;
inline constexpr size_t kMaxCachedBytes = 128 << 10;
inline constexpr size_t kSizeClasses = 53;

// Classes go up in steps of 16 to 256 bytes, then four to each doubling.
constexpr size_t SizeClassOf(size_t size) {
  if (size <= 256) return (size + 15) / 16;
  const size_t log = std::bit_width(size - 1) - 1;
  return 16 + (log - 8) * 4 + ((size - 1) >> (log - 2)) - 3;
}

struct SizeClass {
  uint64_t reciprocal;  // Of `bytes`, times 2 to the 64th.
  uint32_t bytes;
  uint32_t capacity;  // Blocks that a thread keeps.
};

inline constexpr size_t kMaxCachedBlocks = 4096;

inline constexpr auto kClasses = [] {
  std::array<SizeClass, kSizeClasses> classes{};
  for (uint32_t bytes = 16; bytes <= kMaxCachedBytes; bytes += 16) {
    classes[SizeClassOf(bytes)] = {
        UINT64_MAX / bytes + 1, bytes,
        std::min<uint32_t>(kMaxCachedBlocks, (512 << 10) / bytes)};
  }
  return classes;
}();

// kSizeClasses or more for a pointer that is not in a cached class.
inline size_t SizeClassOfBlock(const void* block) {
  return (reinterpret_cast<uintptr_t>(block) - kHeapStart) >> kRegionBits;
}

// Where the allocator keeps the size that was asked for.
inline size_t& RequestedSize(const void* block, size_t size_class) {
  const auto address = reinterpret_cast<uintptr_t>(block);
  const uintptr_t offset = address % kRegionBytes;
  const auto index = static_cast<uint64_t>(
      (__uint128_t{offset} * kClasses[size_class].reciprocal) >> 64);
  return *(reinterpret_cast<size_t*>(address - offset + kSizesEnd) - index - 1);
}

struct BlockCache {
  using Stacks =
      std::array<std::array<void*, kMaxCachedBlocks + 8>, kSizeClasses>;

  void* Take(size_t size_class) {
    uint32_t& count = counts[size_class];
    return count == 0 ? nullptr : (*stacks)[size_class][--count];
  }

  bool HasRoom(size_t size_class) {
    return counts[size_class] < kClasses[size_class].capacity &&
           (stacks != nullptr || Map());
  }

  void Put(size_t size_class, void* block) {
    (*stacks)[size_class][counts[size_class]++] = block;
  }

  bool Map() {
    stacks = static_cast<Stacks*>(TryMapPrivate(sizeof(Stacks)));
    return stacks != nullptr;
  }

  Stacks* stacks;
  std::array<uint32_t, kSizeClasses> counts;
  bool releasing;
};

extern ORIGO_THREAD_LOCAL BlockCache block_cache;

// Gives this thread's blocks back to the allocator.
void ReleaseCachedBlocks();

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_BLOCK_CACHE_H_
