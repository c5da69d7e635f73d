// Runs a target, and holds what it shows against a baseline or an older build.

#ifndef ORIGO_CI_GATE_GATE_H_
#define ORIGO_CI_GATE_GATE_H_

#include "ci/gate/options.h"
#include "ci/gate/verdict.h"
#include "tools/base/json.h"
#include "tools/workbench/run_options.h"

namespace origo {

// Fills in the JSON summary, and writes the baseline if `gate` asks for that.
// Throws an Error if there can be no verdict.
Verdict RunGate(const RunOptions& run, const GateOptions& gate, Json& summary);

}  // namespace origo

#endif  // ORIGO_CI_GATE_GATE_H_
