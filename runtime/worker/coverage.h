// The target's edge counters, which libFuzzer owns and a worker reads too.

#ifndef ORIGO_RUNTIME_WORKER_COVERAGE_H_
#define ORIGO_RUNTIME_WORKER_COVERAGE_H_

#include <cstddef>
#include <span>

#include "runtime/segment/ids.h"
#include "runtime/worker/engine.h"

namespace origo {

// Starts an execution's coverage: its counters, and the depth of its stack.
void ClearCounters();

struct Novelty {
  bool new_features;
  std::span<const Frame> new_edges;
};

// What the last execution had that none had at an earlier call.
Novelty TakeNovelty();

// Whether TakeNovelty knows of every kind of feature that libFuzzer collects.
bool SeesAllFeatures();

// Zeroes the counters of the last execution that libFuzzer would learn nothing
// from: those whose feature it has seen too often to call rare. Leaves them all
// if the input, of `size` bytes, could replace `base` as a smaller equal.
// False if no feature is left to learn from.
bool HideCommonFeatures(const CorpusEntry& base, size_t size);

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_COVERAGE_H_
