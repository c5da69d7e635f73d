// MemorySanitizer's shadow and origin memory on x86-64 Linux: one shadow byte
// for each byte, and one origin for each aligned group of four.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_SHADOW_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_SHADOW_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/cache/shadow_layout.h"
#include "runtime/sanitizer/bytes.h"
#include "runtime/sanitizer/msan/stock.h"
#include "runtime/segment/ids.h"

namespace origo::msan {

inline constexpr uintptr_t kGranule = 4;

// From this size up, clearing shadow is left to MemorySanitizer, which unmaps
// it.
inline constexpr size_t kUnmapBytes = 1 << 20;

inline uintptr_t Address(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

// By an address's terabyte: whether it is the program's.
inline constexpr auto kProgramMemory = [] {
  std::array<bool, 256> terabytes{true};
  std::fill(&terabytes[0x51], &terabytes[0x60], true);
  std::fill(&terabytes[0x70], &terabytes[0x80], true);
  return terabytes;
}();

inline bool HasShadow(const void* pointer) {
  return kProgramMemory[static_cast<uint8_t>(Address(pointer) >> 40)];
}

inline char* ShadowOf(const void* pointer) {
  return reinterpret_cast<char*>(Address(pointer) ^ kShadowMask);
}

// The origin of the granule that `shadow` describes.
inline OriginId* OriginAt(const char* shadow) {
  return reinterpret_cast<OriginId*>((Address(shadow) + kOriginOffset) &
                                     ~(kGranule - 1));
}

[[gnu::always_inline]] inline void SetOrigin(const void* memory, size_t size,
                                             OriginId origin) {
  const char* shadow = ShadowOf(memory);
  OriginId* first = OriginAt(shadow);
  const OriginId* end = OriginAt(shadow + size + kGranule - 1);
  Fill(first, (end - first) * kGranule, Raw(origin));
}

[[gnu::always_inline]] inline void Poison(const void* memory, size_t size,
                                          OriginId origin) {
  Fill(ShadowOf(memory), size, ~0U);
  SetOrigin(memory, size, origin);
}

// The same for a block of the heap, which is aligned and not empty.
[[gnu::always_inline]] inline void PoisonBlock(const void* block, size_t size,
                                               OriginId origin) {
  char* shadow = ShadowOf(block);
  __builtin_assume(size != 0);
  if (size > kInlineBytes) {
    return PoisonLarge(shadow, size, shadow + kOriginOffset, Raw(origin));
  }
  Fill(shadow, size, ~0U);
  Fill(shadow + kOriginOffset, (size + kGranule - 1) & ~(kGranule - 1),
       Raw(origin));
}

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_SHADOW_H_
