// libc's allocation functions. libstdc++'s operator new calls them.

#include <malloc.h>

#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstdlib>

#include "runtime/heap_profile/heap.h"
#include "runtime/sanitizer/link.h"
#include "runtime/segment/segment.h"

namespace {

// Too large for any allocation if it overflows.
size_t Product(size_t count, size_t size) {
  size_t product = 0;
  return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ORIGO_EXPORT void* malloc(size_t size) noexcept {
  return origo::Allocate(size);
}

ORIGO_EXPORT void* calloc(size_t count, size_t size) noexcept {
  return origo::AllocateZeros(Product(count, size));
}

ORIGO_EXPORT void free(void* memory) noexcept {
  if (memory != nullptr) origo::Free(memory);
}

ORIGO_EXPORT void* realloc(void* memory, size_t size) noexcept {
  if (memory == nullptr) return origo::Allocate(size);
  if (size != 0) return origo::Reallocate(memory, size);
  origo::Free(memory);
  return nullptr;
}

ORIGO_EXPORT void* memalign(size_t alignment, size_t size) noexcept {
  if (std::has_single_bit(alignment)) return origo::Allocate(size, alignment);
  errno = EINVAL;
  return nullptr;
}

ORIGO_EXPORT void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return memalign(alignment, size);
}

ORIGO_EXPORT int posix_memalign(void** result, size_t alignment,
                                size_t size) noexcept {
  if (alignment < sizeof(void*)) return EINVAL;
  void* memory = memalign(alignment, size);
  if (memory == nullptr) return errno;
  *result = memory;
  return 0;
}

ORIGO_EXPORT void* valloc(size_t size) noexcept {
  return origo::Allocate(size, origo::kPageBytes);
}

ORIGO_EXPORT void* pvalloc(size_t size) noexcept {
  const size_t pages = size == 0 ? 1 : (size - 1) / origo::kPageBytes + 1;
  return valloc(Product(pages, origo::kPageBytes));
}

ORIGO_EXPORT size_t malloc_usable_size(void* memory) noexcept {
  return memory == nullptr ? 0 : origo::SizeOfBlock(memory);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
