// Which comparisons instrumented code reports to libFuzzer. The pass guards
// each hook with a test of one byte, which the worker sets for each execution.

#ifndef ORIGO_RUNTIME_CACHE_TRACING_H_
#define ORIGO_RUNTIME_CACHE_TRACING_H_

#include <cstdint>

namespace origo {

enum class Tracing : uint8_t {
  kNone,
  kOperands,  // Those that feed mutations: 4 and 8 bytes wide, and strings.
  kAll,       // Those that only value profiles use, too.
};

inline constexpr char kTracingVariable[] = "__origo_tracing";

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_TRACING_H_
