// Fills, copies and tests of memory. Most blocks are small, so up to 64 bytes
// take a few overlapping moves in line; larger ones use the widest vectors that
// the processor has.

#ifndef ORIGO_RUNTIME_SANITIZER_BYTES_H_
#define ORIGO_RUNTIME_SANITIZER_BYTES_H_

#include <cstddef>
#include <cstdint>

#include "runtime/sanitizer/link.h"

namespace origo {

// libc's own functions, behind the interceptors.
extern void* (*real_memmove)(void*, const void*, size_t)
    ORIGO_SYMBOL("_ZN14__interception12real_memmoveE");
extern void* (*real_memset)(void*, int, size_t)
    ORIGO_SYMBOL("_ZN14__interception11real_memsetE");

extern size_t (*real_strlen)(const char*)
    ORIGO_SYMBOL("_ZN14__interception11real_strlenE");
extern int (*real_memcmp)(const void*, const void*, size_t)
    ORIGO_SYMBOL("_ZN14__interception11real_memcmpE");

inline constexpr size_t kInlineBytes = 64;

using Vector = uint32_t __attribute__((vector_size(16)));

template <typename T>
[[gnu::always_inline]] inline T Load(const void* from, size_t offset = 0) {
  T value;
  __builtin_memcpy(&value, static_cast<const char*>(from) + offset, sizeof(T));
  return value;
}

template <typename T>
[[gnu::always_inline]] inline void Store(void* to, size_t offset, T value) {
  __builtin_memcpy(static_cast<char*>(to) + offset, &value, sizeof(T));
}

// Calls `visit(T{}, offset...)` once, with places for a T that between them
// cover `size` bytes, from 1 to kInlineBytes.
template <typename Visit>
[[gnu::always_inline]] inline auto Cover(size_t size, Visit visit) {
  constexpr size_t kStart = 0;
  if (size >= 16) {
    const size_t inner = (size - 1) / 32 * 16;
    return visit(Vector{}, kStart, inner, size - 16 - inner, size - 16);
  }
  if (size >= 4) {
    const size_t inner = size / 8 * 4;
    return visit(uint32_t{}, kStart, inner, size - 4 - inner, size - 4);
  }
  return visit(uint8_t{}, kStart, size / 2, size - 1);
}

void FillLarge(void* to, size_t size, uint32_t pattern);
bool IsZeroLarge(const void* bytes, size_t size);

// Sets `size` bytes of shadow, and the origins of as many bytes.
void PoisonLarge(char* shadow, size_t size, char* origins, uint32_t origin);

// Either `size` is a multiple of four, or the bytes of `pattern` are all equal.
[[gnu::always_inline]] inline void Fill(void* to, size_t size,
                                        uint32_t pattern) {
  if (size - 1 < kInlineBytes) {
    Cover(size, [&]<typename T>(T zero, auto... offsets) {
      (Store(to, offsets, static_cast<T>(zero + pattern)), ...);
    });
  } else if (size != 0) {
    FillLarge(to, size, pattern);
  }
}

[[gnu::always_inline]] inline void FillBytes(void* to, size_t size,
                                             uint8_t byte) {
  Fill(to, size, byte * 0x01010101U);
}

// The two blocks may overlap.
[[gnu::always_inline]] inline void Move(void* to, const void* from,
                                        size_t size) {
  if (size - 1 < kInlineBytes) {
    Cover(size, [&]<typename T>(T, auto... offsets) {
      [&](auto... values) {
        (Store(to, offsets, values), ...);
      }(Load<T>(from, offsets)...);
    });
  } else {
    real_memmove(to, from, size);
  }
}

[[gnu::always_inline]] inline bool IsZero(const void* bytes, size_t size) {
  if (size - 1 >= kInlineBytes) return size == 0 || IsZeroLarge(bytes, size);
  return Cover(size, [&]<typename T>(T, auto... offsets) {
    const T any = (Load<T>(bytes, offsets) | ...);
    if constexpr (sizeof(T) == sizeof(Vector)) {
      return __builtin_reduce_or(any) == 0;
    } else {
      return any == 0;
    }
  });
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_BYTES_H_
