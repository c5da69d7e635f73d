#ifndef ORIGO_RUNTIME_DEPOT_TRACE_H_
#define ORIGO_RUNTIME_DEPOT_TRACE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/segment/ids.h"

namespace origo {

inline constexpr size_t kMaxFrames = 255;

// A stack, innermost frame first, and a tag that says what happened there.
struct Trace {
  std::span<const Frame> frames() const { return {buffer.data(), size}; }

  uint8_t size = 0;
  uint8_t tag = 0;
  std::array<Frame, kMaxFrames> buffer;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_TRACE_H_
