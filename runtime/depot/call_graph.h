// What the two halves of the call-graph codec agree on.

#ifndef ORIGO_RUNTIME_DEPOT_CALL_GRAPH_H_
#define ORIGO_RUNTIME_DEPOT_CALL_GRAPH_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "runtime/depot/trace.h"

namespace origo::call_graph {

// What a trace is spelled with. Each field has its own frequencies for each
// context. A symbol is a frame's place in the alphabet, counted from 1.
enum Field : uint8_t {
  kSize,     // No context.
  kReturns,  // No context.
  kCalls,    // Given the returns.
  kCallee,   // A symbol, given the next one outwards.
  kCaller,   // A symbol, given the next one inwards, or 0.
  kTag,      // Given the innermost symbol, or 0.
  kFields,
};

// How a trace follows from the one before it: `returns` inner frames go,
// `calls` new ones come, and the outer end is cut or extended to the new size.
struct Step {
  size_t Kept(size_t previous_size, size_t size) const {
    if (returns >= previous_size || calls >= size) return 0;
    return std::min(previous_size - returns, size - calls);
  }

  size_t returns = kMaxFrames;  // By default nothing is kept.
  size_t calls = 0;
};

// The range coder's interval is kept between these two.
inline constexpr int kRangeBytes = 5;
inline constexpr uint64_t kMaxRange = uint64_t{1} << (8 * kRangeBytes);
inline constexpr uint64_t kMinRange = kMaxRange >> 8;

}  // namespace origo::call_graph

#endif  // ORIGO_RUNTIME_DEPOT_CALL_GRAPH_H_
