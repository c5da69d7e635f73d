#include "tools/workbench/workbench.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "tools/base/error.h"
#include "tools/base/interrupt.h"
#include "tools/base/log.h"
#include "tools/base/shell.h"
#include "tools/base/text.h"
#include "tools/workbench/summary.h"

namespace origo {

Workbench::Workbench(const RunOptions& options)
    : options_(options),
      target_(options.target, options.target_options),
      state_(State::OpenOrCreate(options.state)),
      store_(state_, target_.name()),
      symbolizer_(options.allocators),
      history_(state_, target_, options) {}

std::vector<Input> Workbench::Seeds() const {
  std::vector<fs::path> paths = options_.paths;
  if (target_.seed_corpus()) paths.push_back(*target_.seed_corpus());
  std::vector<Input> seeds = ReadInputs(paths);
  std::ranges::move(state_.Corpus(target_.name()), std::back_inserter(seeds));
  return seeds;
}

Campaign::Hooks Workbench::Hooks() {
  return {.on_new_input =
              [this](const std::string& input, bool mutated) {
                if (mutated) state_.AddToCorpus(target_.name(), input);
              },
          .on_record = [this](const Record& record) { Store(record); },
          .on_progress =
              [this](const Statistics& statistics) {
                status_.Update(statistics, found_.size());
                history_.Update(statistics);
              },
          .on_new_edge =
              [this](const CodeAddress& edge) { history_.AddEdge(edge); }};
}

void Workbench::Store(const Record& record) {
  const std::string& id = record.sighting.id;
  if (!store_.findings().contains(id)) new_ids_.insert(id);
  const StoredRecord stored = store_.Add(record, target_.path());
  if (!found_.contains(id)) {
    const char* status = new_ids_.contains(id) ? "new" : "known";
    history_.SetStatus(id, status);
    Log(Severity::kInfo, "{} finding {}: {}{}", status, id,
        record.sighting.Title(), record.replayed ? "" : " (did not replay)");
  }
  found_[id].Add(stored);
}

ExitCode Workbench::Conclude(Campaign& campaign, Json& summary) {
  const Statistics statistics = campaign.statistics();
  status_.Finish(statistics, found_.size());
  history_.Finish(statistics);
  AddStatistics(summary, statistics);
  summary["findings"] = Json::array();
  for (const auto& [id, finding] : found_) {
    summary["findings"].push_back(
        FindingSummary(finding, new_ids_.contains(id) ? "new" : "known"));
    fmt::print("{}  {}\n  report: {}\n  input:  {}\n", id,
               Printable(finding.best().sighting.Title()),
               Printable(finding.best().report_path.string()),
               Printable(finding.best().input_path.string()));
  }
  if (!found_.empty()) {
    Words words = {"origo", "findings", found_.begin()->first};
    if (const auto state = options_.ChosenState())
      words.insert(words.end(), {"--state", *state});
    fmt::print("To see how it happened: {}\n", ShellLine(words));
  }
  return found_.empty() ? ExitCode::kClean : ExitCode::kFinding;
}

void RequireCompletion() {
  if (Interrupted()) throw Error("interrupted before every input had run");
}

}  // namespace origo
