// Compares what two builds' functions cost on the same inputs.

#ifndef ORIGO_CI_GATE_COST_H_
#define ORIGO_CI_GATE_COST_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/profile/heap_profile.h"

namespace origo {

// By the SHA-1 of an input.
using Costs = std::map<std::string, FunctionCosts>;

struct CostDifference {
  std::string function;
  std::string_view metric;
  uint64_t before = 0;
  uint64_t after = 0;
  std::string input;  // The key of the one that grew most, if any grew.
  uint64_t input_before = 0;
  uint64_t input_after = 0;
  bool failed = false;
};

// Looks only at the inputs that both have. `tolerance` is a share, such as 0.1.
// Failures come first. docs/profiles.md gives the rules.
std::vector<CostDifference> CompareCosts(const Costs& before,
                                         const Costs& after, double tolerance);

}  // namespace origo

#endif  // ORIGO_CI_GATE_COST_H_
