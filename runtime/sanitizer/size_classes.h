// The size classes of MemorySanitizer's and AddressSanitizer's allocators.

#ifndef ORIGO_RUNTIME_SANITIZER_SIZE_CLASSES_H_
#define ORIGO_RUNTIME_SANITIZER_SIZE_CLASSES_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace origo {

// Larger blocks are mapped one by one.
inline constexpr size_t kMaxClassBytes = 128 << 10;
inline constexpr size_t kSizeClasses = 53;

// Classes go up in steps of 16 to 256 bytes, then four to each doubling.
constexpr size_t SizeClassOf(size_t size) {
  if (size <= 256) return (size + 15) / 16;
  const size_t log = std::bit_width(size - 1) - 1;
  return 16 + (log - 8) * 4 + ((size - 1) >> (log - 2)) - 3;
}

inline constexpr auto kClassBytes = [] {
  std::array<uint32_t, kSizeClasses> classes{};
  for (uint32_t bytes = 16; bytes <= kMaxClassBytes; bytes += 16) {
    classes[SizeClassOf(bytes)] = bytes;
  }
  return classes;
}();

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_SIZE_CLASSES_H_
