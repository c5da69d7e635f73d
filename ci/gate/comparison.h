// Holds what a run found against a baseline.

#ifndef ORIGO_CI_GATE_COMPARISON_H_
#define ORIGO_CI_GATE_COMPARISON_H_

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ci/gate/baseline.h"
#include "ci/gate/build.h"
#include "ci/gate/verdict.h"
#include "tools/state/finding_store.h"

namespace origo {

std::set<std::string> InputsOf(const Baseline& baseline);

// Adds the input of `record`, which a build with `sight` showed.
void Accept(Baseline& baseline, const Record& record, const Sight& sight);

// A baseline has no line numbers. The sites that are known in this build are
// those that the inputs of their finding show in it.
class Comparison {
 public:
  // `replays` has what each of the baseline's inputs shows in this build.
  // `found` is all that this run showed, those replays included.
  Comparison(const Baseline& baseline, const Sight& sight,
             const Replays& replays, const Findings& found);

  // Without commands.
  std::vector<GatedFinding> GatedFindings() const;

  // The baseline under which this run passes, with nothing fixed. It keeps
  // every input that still serves.
  Baseline Updated() const;

 private:
  void Examine(const BaselineEntry& entry);
  bool IsKnown(const Record& record) const;
  GatedFinding Shown(const std::string& id, const Finding& finding) const;
  GatedFinding NotShown(const BaselineEntry& entry) const;

  const Baseline& baseline_;
  const Sight& sight_;
  const Replays& replays_;
  const Findings& found_;
  Baseline kept_;  // The inputs that show their finding, or may hide it.
  std::set<std::pair<std::string, std::string>> known_;  // IDs and sites.
  std::set<std::string> shown_;  // Entries that their own inputs show.
  std::map<std::string, std::string> moved_from_;  // By new ID.
  std::map<std::string, std::string> moved_to_;    // By old ID.
};

}  // namespace origo

#endif  // ORIGO_CI_GATE_COMPARISON_H_
