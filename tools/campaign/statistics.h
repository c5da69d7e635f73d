#ifndef ORIGO_TOOLS_CAMPAIGN_STATISTICS_H_
#define ORIGO_TOOLS_CAMPAIGN_STATISTICS_H_

#include <cstdint>

#include "tools/base/clock.h"

namespace origo {

// A campaign so far.
struct Statistics {
  Seconds elapsed{};
  Seconds edges_grew{};  // When they last did.
  uint64_t workers = 0;
  uint64_t executions = 0;
  uint64_t edges = 0;
  uint64_t corpus = 0;  // Inputs that added coverage, seeds included.
  // Of the inputs given to Campaign::Run.
  uint64_t inputs = 0;
  uint64_t inputs_run = 0;

  // In the current segment.
  uint64_t stacks = 0;
  uint64_t origins = 0;
  uint64_t depot_bytes = 0;

  // Over all segments.
  uint64_t segments = 0;
  uint64_t worker_starts = 0;
  uint64_t freed_bytes = 0;
  uint64_t l1_hits = 0;
  uint64_t l2_hits = 0;
  uint64_t misses = 0;
  uint64_t disagreements = 0;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_CAMPAIGN_STATISTICS_H_
