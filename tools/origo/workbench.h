// What the commands that run a target share: the target, its part of the state
// folder, and the findings of this run.

#ifndef ORIGO_TOOLS_ORIGO_WORKBENCH_H_
#define ORIGO_TOOLS_ORIGO_WORKBENCH_H_

#include <set>
#include <string>
#include <vector>

#include "tools/campaign/campaign.h"
#include "tools/origo/arguments.h"
#include "tools/origo/commands.h"
#include "tools/origo/history.h"
#include "tools/origo/status.h"
#include "tools/state/finding_store.h"
#include "tools/state/record_json.h"

namespace origo {

class Workbench {
 public:
  explicit Workbench(const Arguments& arguments);

  // The user's corpora, the target's seed corpus and the stored corpus.
  std::vector<Input> Seeds() const;

  // These store new inputs and findings, and show progress.
  Campaign::Hooks Hooks();

  // Stores `record`, and announces its finding the first time.
  void Store(const Record& record);

  // Shows the last status and the findings, and puts them in the summary.
  ExitCode Conclude(Campaign& campaign, Json& summary);

  const Target& target() const { return target_; }
  const State& state() const { return state_; }
  const FindingStore& store() const { return store_; }
  Symbolizer& symbolizer() { return symbolizer_; }
  Status& status() { return status_; }
  History& history() { return history_; }
  const Findings& found() const { return found_; }  // In this run.

 private:
  const Arguments& arguments_;
  Target target_;
  State state_;
  FindingStore store_;
  Symbolizer symbolizer_;
  Status status_;
  History history_;
  Findings found_;
  std::set<std::string> new_ids_;
};

// Throws an Error if the command was interrupted before it ran every input.
void RequireCompletion();

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_WORKBENCH_H_
