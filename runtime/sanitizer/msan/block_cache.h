// Blocks that this thread has freed, kept in front of MemorySanitizer's
// allocator. To that allocator they are still in use, with a size of zero.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_BLOCK_CACHE_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_BLOCK_CACHE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/process.h"
#include "runtime/sanitizer/size_classes.h"

namespace origo::msan {

// The allocator's geometry: each size class has a region, with its blocks at
// the start, and their sizes growing down from a fixed place near the end.
inline constexpr uintptr_t kHeapStart = 0x700000000000;
inline constexpr int kRegionBits = 36;
inline constexpr uintptr_t kRegionBytes = uintptr_t{1} << kRegionBits;
inline constexpr uintptr_t kSizesEnd = kRegionBytes - kRegionBytes / 8;

inline constexpr size_t kMaxAllocationBytes = size_t{1} << 40;
struct SizeClass {
  uint64_t reciprocal;  // Of its bytes, times 2 to the 64th.
  uint32_t capacity;    // Blocks that a thread keeps.
};

inline constexpr size_t kMaxCachedBlocks = 4096;

inline constexpr auto kClasses = [] {
  std::array<SizeClass, kSizeClasses> classes{};
  for (size_t i = 1; i < kSizeClasses; ++i) {
    classes[i] = {
        UINT64_MAX / kClassBytes[i] + 1,
        std::min<uint32_t>(kMaxCachedBlocks, (512 << 10) / kClassBytes[i])};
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
