// The commands that show a finding again, ready to be pasted into a shell.

#ifndef ORIGO_TOOLS_REPORT_REPRODUCE_H_
#define ORIGO_TOOLS_REPORT_REPRODUCE_H_

#include <span>
#include <string>
#include <vector>

#include "tools/state/finding_store.h"
#include "tools/state/runs.h"

namespace origo {

struct Recipe {
  std::string purpose;
  std::string command;  // Printable, and on one line.
};

// They use the options of the latest of `runs` that saw the finding.
std::vector<Recipe> RecipesFor(const StoredRecord& record, const State& state,
                               std::span<const Run> runs);

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_REPRODUCE_H_
