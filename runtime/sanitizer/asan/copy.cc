// memcpy, memmove and memset in a worker, when all that they touch is in
// bounds. Any other call is AddressSanitizer's.

#include "runtime/sanitizer/asan/stock.h"
#include "runtime/sanitizer/bytes.h"
#include "runtime/sanitizer/process.h"

namespace origo::asan {

ORIGO_WRAP("__asan_memcpy", ORIGO_EXPORT void*, Memcpy, void* to,
           const void* from, size_t size);
ORIGO_WRAP("__asan_memmove", ORIGO_EXPORT void*, Memmove, void* to,
           const void* from, size_t size);
ORIGO_WRAP("__asan_memset", ORIGO_EXPORT void*, Memset, void* to, int value,
           size_t size);

// True once the interceptors work, unless the user has turned these checks off.
extern bool checks_copies ORIGO_SYMBOL("_ZN6__asan21replace_intrin_cachedE");

namespace {

constexpr size_t kMaxBytes = 1 << 20;

// Above the shadow: all of a position-independent program.
constexpr uintptr_t kHighMemory = 0x10007fff8000;
constexpr uintptr_t kHighBytes = 0x800000000000 - kHighMemory - kMaxBytes;

bool IsUsual(size_t size) {
  return checks_copies && process_settings.IsQuick() && size - 1 < kMaxBytes;
}

[[gnu::always_inline]] inline bool IsInBounds(const void* memory, size_t size) {
  const auto address = reinterpret_cast<uintptr_t>(memory);
  if (address - kHighMemory >= kHighBytes) return false;
  const uint8_t* first = ShadowOf(memory);
  const uint8_t* last = ShadowOf(static_cast<const char*>(memory) + size - 1);
  // From 1 to 7, the shadow counts the bytes that are in bounds.
  const auto usable = static_cast<int8_t>(*last);
  return (usable == 0 ||
          usable > static_cast<int>((address + size - 1) % kGranule)) &&
         IsZero(first, last - first);
}

}  // namespace

void* Memcpy(void* to, const void* from, size_t size) {
  const uintptr_t distance =
      reinterpret_cast<uintptr_t>(to) - reinterpret_cast<uintptr_t>(from);
  if (!IsUsual(size) || distance < size || -distance < size ||
      !IsInBounds(from, size) || !IsInBounds(to, size)) {
    [[clang::musttail]] return StockMemcpy(to, from, size);
  }
  Move(to, from, size);
  return to;
}

void* Memmove(void* to, const void* from, size_t size) {
  if (!IsUsual(size) || !IsInBounds(from, size) || !IsInBounds(to, size)) {
    [[clang::musttail]] return StockMemmove(to, from, size);
  }
  Move(to, from, size);
  return to;
}

void* Memset(void* to, int value, size_t size) {
  if (!IsUsual(size) || !IsInBounds(to, size)) {
    [[clang::musttail]] return StockMemset(to, value, size);
  }
  FillBytes(to, size, value);
  return to;
}

}  // namespace origo::asan
