// The libc functions that compilers and the standard headers call on their own.
// patch_runtime.py points the runtime's calls at these, because an interceptor
// would check the runtime's uninstrumented memory, or re-enter the depot.

#include <cstddef>

extern "C" {

void* origo_raw_memcpy(void* to, const void* from, size_t size) {
  void* next = to;
  asm volatile("rep movsb" : "+D"(next), "+S"(from), "+c"(size) : : "memory");
  return to;
}

void* origo_raw_memmove(void* to, const void* from, size_t size) {
  auto* target = static_cast<char*>(to);
  const auto* source = static_cast<const char*>(from);
  if (target <= source || target >= source + size) {
    return origo_raw_memcpy(to, from, size);
  }
  while (size-- > 0) target[size] = source[size];
  return to;
}

void* origo_raw_memset(void* to, int value, size_t size) {
  void* next = to;
  asm volatile("rep stosb" : "+D"(next), "+c"(size) : "a"(value) : "memory");
  return to;
}

int origo_raw_memcmp(const void* left, const void* right, size_t size) {
  const auto* first = static_cast<const unsigned char*>(left);
  const auto* second = static_cast<const unsigned char*>(right);
  for (size_t i = 0; i < size; ++i) {
    if (first[i] != second[i]) return first[i] - second[i];
  }
  return 0;
}

int origo_raw_bcmp(const void* left, const void* right, size_t size) {
  return origo_raw_memcmp(left, right, size);
}

const void* origo_raw_memchr(const void* bytes, int value, size_t size) {
  for (const auto* byte = static_cast<const char*>(bytes); size-- > 0; ++byte) {
    if (*byte == static_cast<char>(value)) return byte;
  }
  return nullptr;
}

size_t origo_raw_strlen(const char* text) {
  size_t size = 0;
  while (text[size] != '\0') ++size;
  return size;
}

}  // extern "C"
