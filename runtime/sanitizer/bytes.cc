#include "runtime/sanitizer/bytes.h"

namespace origo {
namespace {

using Wide = uint32_t __attribute__((vector_size(kInlineBytes)));

[[gnu::always_inline]] inline void FillWithVectors(char* to, size_t size,
                                                   uint32_t pattern) {
  asm("" : "+r"(pattern));  // A constant would make the loop a call to memset.
  const Wide wide = Wide{} + pattern;
  char* last = to + size - sizeof(Wide);
  __builtin_memcpy(to, &wide, sizeof(Wide));
  // Whole cache lines from here on.
  to += sizeof(Wide) - reinterpret_cast<uintptr_t>(to) % sizeof(Wide);
  for (; to < last; to += sizeof(Wide)) {
    __builtin_memcpy(to, &wide, sizeof(Wide));
  }
  __builtin_memcpy(last, &wide, sizeof(Wide));
}

__attribute__((target_clones("avx512f", "avx2", "default"))) void FillWide(
    void* to, size_t size, uint32_t pattern) {
  FillWithVectors(static_cast<char*>(to), size, pattern);
}

__attribute__((target_clones("avx512f", "avx2", "default"))) void PoisonWide(
    char* shadow, size_t size, char* origins, uint32_t origin) {
  FillWithVectors(shadow, size, ~0U);
  FillWithVectors(origins, (size + 3) / 4 * 4, origin);
}

__attribute__((target_clones("avx512f", "avx2", "default"))) bool IsZeroWide(
    const char* bytes, size_t size) {
  const char* last = bytes + size - sizeof(Wide);
  Wide any;
  __builtin_memcpy(&any, last, sizeof(Wide));
  for (; bytes < last; bytes += sizeof(Wide)) {
    Wide next;
    __builtin_memcpy(&next, bytes, sizeof(Wide));
    any |= next;
  }
  return __builtin_reduce_or(any) == 0;
}

}  // namespace

void FillLarge(void* to, size_t size, uint32_t pattern) {
  [[clang::musttail]] return FillWide(to, size, pattern);
}

void PoisonLarge(char* shadow, size_t size, char* origins, uint32_t origin) {
  [[clang::musttail]] return PoisonWide(shadow, size, origins, origin);
}

bool IsZeroLarge(const void* bytes, size_t size) {
  return IsZeroWide(static_cast<const char*>(bytes), size);
}

}  // namespace origo
