// Segments for tests, fuzzers and benchmarks.

#ifndef ORIGO_RUNTIME_DEPOT_TEST_SEGMENT_H_
#define ORIGO_RUNTIME_DEPOT_TEST_SEGMENT_H_

#include <sys/stat.h>

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

#include "runtime/segment/segment.h"

namespace origo {

inline Segment TestSegment(uint64_t limit_bytes) {
  std::optional<Segment> segment = Segment::Create(
      {.depot_limit_bytes = limit_bytes, .slots = 2, .max_input_bytes = 100});
  if (!segment) std::abort();
  return std::move(*segment);
}

// The memory that the system holds for the segment.
inline uint64_t CommittedBytes(const Segment& segment) {
  struct stat status = {};
  if (fstat(segment.descriptor(), &status) != 0) std::abort();
  return static_cast<uint64_t>(status.st_blocks) * 512;
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_TEST_SEGMENT_H_
