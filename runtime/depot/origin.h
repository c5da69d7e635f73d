// How MemorySanitizer spells an origin in 32 bits:
//
//   0 and a StackId                       memory from the heap, or poisoned
//   1000 and a VariableId                 a stack variable
//   1, a depth of 1 to 7, and an EdgeId   a copy of an earlier origin

#ifndef ORIGO_RUNTIME_DEPOT_ORIGIN_H_
#define ORIGO_RUNTIME_DEPOT_ORIGIN_H_

#include <cstdint>

#include "runtime/segment/ids.h"

namespace origo {

inline constexpr int kOriginIndexBits = 28;
inline constexpr uint32_t kOriginIndexEnd = 1U << kOriginIndexBits;

constexpr OriginId HeapOrigin(StackId stack) { return OriginId{Raw(stack)}; }

constexpr OriginId VariableOrigin(VariableId variable) {
  return OriginId{1U << 31 | Raw(variable)};
}

constexpr OriginId ChainedOrigin(EdgeId edge, uint32_t depth) {
  return OriginId{1U << 31 | depth << kOriginIndexBits | Raw(edge)};
}

constexpr bool IsHeapOrigin(OriginId origin) { return Raw(origin) >> 31 == 0; }

constexpr bool IsChainedOrigin(OriginId origin) {
  return Raw(origin) >> kOriginIndexBits > 8;
}

// Zero for an origin that is not chained.
constexpr uint32_t DepthOf(OriginId origin) {
  return IsHeapOrigin(origin) ? 0 : (Raw(origin) >> kOriginIndexBits) & 7;
}

constexpr StackId StackOf(OriginId origin) { return StackId{Raw(origin)}; }

constexpr VariableId VariableOf(OriginId origin) {
  return VariableId{Raw(origin) % kOriginIndexEnd};
}

constexpr EdgeId EdgeOf(OriginId origin) {
  return EdgeId{Raw(origin) % kOriginIndexEnd};
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_ORIGIN_H_
