// What the commands that run a target share: the target, its part of the state
// folder, and the findings of this run.

#ifndef ORIGO_TOOLS_WORKBENCH_WORKBENCH_H_
#define ORIGO_TOOLS_WORKBENCH_WORKBENCH_H_

#include <set>
#include <string>
#include <vector>

#include "tools/base/exit_code.h"
#include "tools/base/json.h"
#include "tools/campaign/campaign.h"
#include "tools/state/finding_store.h"
#include "tools/terminal/status.h"
#include "tools/workbench/history.h"
#include "tools/workbench/run_options.h"

namespace origo {

class Workbench {
 public:
  explicit Workbench(const RunOptions& options);

  // The user's corpora, the target's seed corpus and the stored corpus.
  std::vector<Input> Seeds() const;

  // These store new inputs and findings, and show progress.
  Campaign::Hooks Hooks();

  // Stores `record`, and announces its finding the first time.
  void Store(const Record& record);

  // Shows the last status and the findings, and puts them in the summary.
  ExitCode Conclude(Campaign& campaign, Json& summary);

  const RunOptions& options() const { return options_; }
  const Target& target() const { return target_; }
  const State& state() const { return state_; }
  const FindingStore& store() const { return store_; }
  Symbolizer& symbolizer() { return symbolizer_; }
  Status& status() { return status_; }
  History& history() { return history_; }

 private:
  const RunOptions& options_;
  Target target_;
  State state_;
  FindingStore store_;
  Symbolizer symbolizer_;
  Status status_;
  History history_;
  Findings found_;  // In this run.
  std::set<std::string> new_ids_;
};

// Throws an Error if the command was interrupted before it ran every input.
void RequireCompletion();

}  // namespace origo

#endif  // ORIGO_TOOLS_WORKBENCH_WORKBENCH_H_
