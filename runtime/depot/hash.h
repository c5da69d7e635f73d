#ifndef ORIGO_RUNTIME_DEPOT_HASH_H_
#define ORIGO_RUNTIME_DEPOT_HASH_H_

#include <cstdint>

namespace origo {

inline constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

// One-to-one. Every bit of the result depends on every bit of `value`.
constexpr uint64_t Mix(uint64_t value) {
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93;
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93;
  return value ^ (value >> 32);
}

// Hashes a sequence, one element at a time.
constexpr uint64_t Combine(uint64_t hash, uint64_t element) {
  return Mix((hash ^ element) + kGoldenRatio);
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_HASH_H_
