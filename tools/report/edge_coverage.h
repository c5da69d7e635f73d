// How much of each function the fuzzing build has reached.

#ifndef ORIGO_TOOLS_REPORT_EDGE_COVERAGE_H_
#define ORIGO_TOOLS_REPORT_EDGE_COVERAGE_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/state/coverage_store.h"
#include "tools/state/runs.h"

namespace origo {

struct FunctionCoverage {
  EdgeMap::Function function;
  // An edge counts for the innermost of the user's functions that holds it.
  uint64_t edges = 0;
  uint64_t reached = 0;
  bool entered = false;  // Also by an edge of a function inlined into it.
};

struct EdgeCoverage {
  // In the order of lines. Code with no line table is under "".
  std::map<std::string, std::vector<FunctionCoverage>> files;
  std::vector<std::string> notes;  // What is missing, and why.
};

// What any run reached in the builds that `run` used. A build that has no map
// yet is symbolized, if it is still there, and its map stored.
EdgeCoverage EdgeCoverageOf(const CoverageStore& store, const Run& run);

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_EDGE_COVERAGE_H_
