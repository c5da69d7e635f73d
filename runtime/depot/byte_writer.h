// Writes what ByteReader reads.

#ifndef ORIGO_RUNTIME_DEPOT_BYTE_WRITER_H_
#define ORIGO_RUNTIME_DEPOT_BYTE_WRITER_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "runtime/depot/byte_reader.h"

namespace origo {

class ByteWriter {
 public:
  void Byte(uint8_t byte) { bytes_.push_back(byte); }

  void Number(uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
      Byte(static_cast<uint8_t>(number | 0x80));
    }
    Byte(static_cast<uint8_t>(number));
  }

  void Array(std::span<const uint64_t> numbers) {
    uint64_t all = 0;
    for (const uint64_t number : numbers) all |= number;
    auto width = static_cast<uint8_t>(std::bit_width(all));
    if (width > BitArray::kMaxOddWidth) width = 64;
    Number(numbers.size());
    Byte(width);
    uint64_t bit = bytes_.size() * 8;
    const size_t end = (bit + numbers.size() * width + 7) / 8;
    bytes_.resize(end + sizeof(uint64_t));
    for (const uint64_t number : numbers) {
      const uint64_t word = bytes_[bit / 8] | number << (bit % 8);
      std::memcpy(&bytes_[bit / 8], &word, sizeof(word));
      bit += width;
    }
    bytes_.resize(end);
  }

  void Append(Bytes bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  }

  const std::vector<uint8_t>& bytes() const { return bytes_; }

 private:
  std::vector<uint8_t> bytes_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_BYTE_WRITER_H_
