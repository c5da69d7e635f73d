// The hottest interceptors of string functions, for the case in which all that
// they read is initialised. Any other call is the installed interceptor's.

#include <sanitizer/common_interface_defs.h>

#include <cstddef>
#include <cstdint>

#include "runtime/sanitizer/msan/shadow.h"
#include "runtime/sanitizer/msan/state.h"
#include "runtime/sanitizer/process.h"

namespace origo::msan {

ORIGO_WRAP("__interceptor_strlen", ORIGO_EXPORT size_t, Strlen,
           const char* text);
ORIGO_WRAP("__interceptor_strcmp", ORIGO_EXPORT int, Strcmp, const char* left,
           const char* right);
ORIGO_WRAP("__interceptor_strncmp", ORIGO_EXPORT int, Strncmp, const char* left,
           const char* right, size_t limit);
ORIGO_WRAP("__interceptor_memcmp", ORIGO_EXPORT int, Memcmp, const void* left,
           const void* right, size_t size);
ORIGO_WRAP("__interceptor_bcmp", ORIGO_EXPORT int, Bcmp, const void* left,
           const void* right, size_t size);

namespace {

[[gnu::always_inline]] inline bool IsInitialized(const void* bytes,
                                                 size_t size) {
  return HasShadow(bytes) && IsZero(ShadowOf(bytes), size);
}

bool Traces() { return __origo_tracing != Tracing::kNone; }

// False if it met an uninitialised byte. `limit` is above zero.
[[gnu::always_inline]] inline bool CompareText(const char* left,
                                               const char* right, size_t limit,
                                               int& order) {
  if (!HasShadow(left) || !HasShadow(right)) return false;
  const char* left_shadow = ShadowOf(left);
  const char* right_shadow = ShadowOf(right);
  for (size_t i = 0; (left_shadow[i] | right_shadow[i]) == 0; ++i) {
    const auto first = static_cast<uint8_t>(left[i]);
    const auto second = static_cast<uint8_t>(right[i]);
    if (first != second || first == 0 || i + 1 == limit) {
      order = int{first > second} - int{first < second};
      return true;
    }
  }
  return false;
}

[[gnu::always_inline]] inline bool CompareBytes(const void* left,
                                                const void* right, size_t size,
                                                void* caller, int& order) {
  if (!this_thread.usual || size > kUnmapBytes || !IsInitialized(left, size) ||
      !IsInitialized(right, size)) {
    return false;
  }
  order = real_memcmp(left, right, size);
  if (Traces()) __sanitizer_weak_hook_memcmp(caller, left, right, size, order);
  return true;
}

}  // namespace

size_t Strlen(const char* text) {
  if (this_thread.usual) {
    const size_t size = real_strlen(text);
    if (IsInitialized(text, size + 1)) return size;
  }
  [[clang::musttail]] return StockStrlen(text);
}

int Strcmp(const char* left, const char* right) {
  int order = 0;
  if (!this_thread.usual || !CompareText(left, right, SIZE_MAX, order)) {
    [[clang::musttail]] return StockStrcmp(left, right);
  }
  if (Traces())
    __sanitizer_weak_hook_strcmp(__builtin_return_address(0), left, right,
                                 order);
  return order;
}

int Strncmp(const char* left, const char* right, size_t limit) {
  int order = 0;
  if (!this_thread.usual || limit == 0 ||
      !CompareText(left, right, limit, order)) {
    [[clang::musttail]] return StockStrncmp(left, right, limit);
  }
  if (Traces())
    __sanitizer_weak_hook_strncmp(__builtin_return_address(0), left, right,
                                  limit, order);
  return order;
}

int Memcmp(const void* left, const void* right, size_t size) {
  int order = 0;
  if (CompareBytes(left, right, size, __builtin_return_address(0), order))
    return order;
  [[clang::musttail]] return StockMemcmp(left, right, size);
}

int Bcmp(const void* left, const void* right, size_t size) {
  int order = 0;
  if (CompareBytes(left, right, size, __builtin_return_address(0), order))
    return order;
  [[clang::musttail]] return StockBcmp(left, right, size);
}

}  // namespace origo::msan
