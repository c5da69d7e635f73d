// The part of `origo gate` that compares the costs of a profiling build.

#ifndef ORIGO_CI_GATE_COST_GATE_H_
#define ORIGO_CI_GATE_COST_GATE_H_

#include <map>
#include <string>
#include <vector>

#include "ci/gate/cost.h"
#include "ci/gate/options.h"
#include "ci/gate/verdict.h"
#include "tools/workbench/workbench.h"

namespace origo {

class CostGate {
 public:
  // Profiles the target, and any base, if it was built with -fmemory-profile.
  CostGate(const GateOptions& gate, Workbench& bench,
           const std::vector<Input>& inputs);

  // Writes the costs if the verdict is an update; else adds its failures and
  // notes. Throws an Error if it would pass with none of the costs compared.
  void Conclude(Verdict& verdict, Json& summary) const;

 private:
  Costs Measure(const Target& target, const std::vector<Input>& inputs);
  Failure FailureOf(const CostDifference& difference) const;
  Json Report(const std::vector<CostDifference>& differences) const;

  const GateOptions& gate_;
  Workbench& bench_;
  bool profiles_;
  Costs before_;
  Costs after_;
  std::map<std::string, std::string> names_;  // Of the inputs, by their keys.
  // Of the build that was measured last.
  FunctionCosts totals_;
  std::map<std::string, Stack> stacks_;  // Each function's largest site.
};

}  // namespace origo

#endif  // ORIGO_CI_GATE_COST_GATE_H_
