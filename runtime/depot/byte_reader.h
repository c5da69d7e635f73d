// Reads what ByteWriter wrote. The bytes may be damaged, or change meanwhile:
// nothing here reads outside them, and whatever is missing reads as zero.

#ifndef ORIGO_RUNTIME_DEPOT_BYTE_READER_H_
#define ORIGO_RUNTIME_DEPOT_BYTE_READER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace origo {

using Bytes = std::span<const uint8_t>;

// The eight bytes at `offset`, lowest first.
inline uint64_t WordAt(Bytes bytes, size_t offset) {
  uint64_t word = 0;
  if (offset + sizeof(word) <= bytes.size()) [[likely]] {
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
  }
  for (size_t i = bytes.size(); i > offset; --i) {
    word = word << 8 | bytes[i - 1];
  }
  return word;
}

// Numbers of one width in bits, with no gaps between them.
class BitArray {
 public:
  // Wider numbers take 64 bits, so that none spans more than eight bytes.
  static constexpr uint8_t kMaxOddWidth = 56;

  BitArray(Bytes bytes, uint32_t size, uint8_t width)
      : bytes_(bytes), size_(size), width_(width) {}

  uint64_t operator[](uint64_t index) const {
    if (index >= size_) return 0;
    const uint64_t bit = index * width_;
    const uint64_t word = WordAt(bytes_, bit / 8) >> (bit % 8);
    return width_ < 64 ? word & ((uint64_t{1} << width_) - 1) : word;
  }

  uint32_t size() const { return size_; }

 private:
  Bytes bytes_;
  uint32_t size_;
  uint8_t width_;
};

class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : rest_(bytes) {}

  uint8_t Byte() {
    const Bytes byte = Take(1);
    return byte.empty() ? 0 : byte[0];
  }

  // Seven bits to a byte, lowest first.
  uint64_t Number() {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint8_t byte = Byte();
      number |= uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) break;
    }
    return number;
  }

  BitArray Array() {
    const auto size = static_cast<uint32_t>(Number());
    const uint8_t width = Byte();
    return {Take((uint64_t{size} * width + 7) / 8), size, width};
  }

  // Up to `size` bytes.
  Bytes Take(size_t size) {
    const Bytes taken = rest_.first(std::min(size, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  Bytes rest() const { return rest_; }

 private:
  Bytes rest_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_BYTE_READER_H_
