// MemorySanitizer's way from an address to its shadow, and on to its origin, on
// x86-64 Linux. The pass and the runtime both compute it.

#ifndef ORIGO_RUNTIME_CACHE_SHADOW_LAYOUT_H_
#define ORIGO_RUNTIME_CACHE_SHADOW_LAYOUT_H_

#include <cstdint>

namespace origo {

inline constexpr uint64_t kShadowMask = 0x500000000000;
inline constexpr uint64_t kOriginOffset = 0x100000000000;

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_SHADOW_LAYOUT_H_
