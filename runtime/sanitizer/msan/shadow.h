// MemorySanitizer's shadow and origin memory on x86-64 Linux: one shadow byte
// for each byte, and one origin for each aligned group of four.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_SHADOW_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_SHADOW_H_

#include <cstddef>
#include <cstdint>

#include "runtime/cache/shadow_layout.h"
#include "runtime/sanitizer/msan/bytes.h"
#include "runtime/segment/ids.h"

namespace origo::msan {

inline constexpr uintptr_t kGranule = 4;

// From this size up, MemorySanitizer clears shadow by unmapping it.
inline constexpr size_t kUnmapBytes = 64 << 10;

inline uintptr_t Address(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

inline bool HasShadow(const void* pointer) {
  const uintptr_t terabyte = Address(pointer) >> 40;
  return terabyte - 0x70 < 0x10 || terabyte - 0x51 < 0x0f || terabyte == 0;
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

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_SHADOW_H_
