// The costs in a baseline: cost/costs.json, with one line for each input.

#ifndef ORIGO_CI_GATE_COST_BASELINE_H_
#define ORIGO_CI_GATE_COST_BASELINE_H_

#include "ci/gate/cost.h"
#include "tools/base/files.h"

namespace origo {

// None if the baseline has none. Throws an Error if the file is damaged, or of
// a newer format.
Costs ReadCosts(const fs::path& baseline);

void WriteCosts(const fs::path& baseline, const Costs& costs);

}  // namespace origo

#endif  // ORIGO_CI_GATE_COST_BASELINE_H_
