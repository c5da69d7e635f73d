// The commands that tidy a state folder: minimize, prune and merge.

#include <fmt/core.h>

#include <set>
#include <unordered_set>

#include "tools/base/error.h"
#include "tools/base/interrupt.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"
#include "tools/campaign/minimize.h"
#include "tools/origo/commands.h"
#include "tools/workbench/summary.h"
#include "tools/workbench/workbench.h"

namespace origo {
namespace {

// Deleting a file mostly waits for the disk, so many go at once.
constexpr size_t kRemovers = 32;

// Returns how many are gone, which is all unless the command is interrupted.
size_t RemoveFiles(const std::vector<std::string>& paths) {
  Status status;
  return InParallel(
      paths.size(), kRemovers,
      [&](size_t index, size_t) { fs::remove(paths[index]); },
      [&](size_t done) { status.UpdateCount("deleted", done, paths.size()); });
}

}  // namespace

ExitCode MinimizeCommand(const Arguments& arguments, Json& summary) {
  Workbench bench(arguments);
  const Findings& findings = bench.store().findings();
  std::set<std::string> ids;
  for (const auto& [id, each] : findings) ids.insert(id);
  const Finding& finding = findings.at(CompleteId(
      arguments.id, ids, bench.state().FolderOf(bench.target().name())));
  const StoredRecord before = finding.best();
  bench.Store(Minimize(bench.target(), bench.symbolizer(), before,
                       [&](uint64_t tries, size_t bytes) {
                         summary["executions"] = tries;
                         bench.status().UpdateShrinking(tries, bytes);
                       }));
  bench.status().Hide();
  const StoredRecord& after = finding.best();
  summary["findings"] = Json::array({FindingSummary(finding, "known")});
  fmt::print("{} bytes, down from {}: {}\n", after.input.size(),
             before.input.size(), Printable(after.input_path.string()));
  return ExitCode::kClean;
}

ExitCode PruneCommand(const Arguments& arguments, Json& summary) {
  Workbench bench(arguments);
  std::vector<Input> corpus = bench.state().Corpus(bench.target().name());
  SortShortestFirst(corpus);
  const uint64_t max_length = MaxLengthFor(bench.target(), corpus);
  std::unordered_set<std::string> needed;
  Campaign::Hooks hooks = bench.Hooks();
  hooks.on_new_input = [&](const std::string& input, bool) {
    needed.insert(input);
  };
  // One worker, short inputs first: an input stays if it adds a feature.
  Campaign campaign(bench.target(), bench.symbolizer(),
                    {.max_length = max_length, .learns = true}, hooks);
  campaign.Run(corpus);
  RequireCompletion();
  for (const auto& [id, finding] : bench.store().findings()) {
    for (const StoredRecord& site : finding.sites) needed.insert(site.input);
  }
  std::vector<std::string> needless;
  for (const Input& input : corpus) {
    // Nothing is known of the part of an input that was cut off.
    if (needed.erase(input.bytes) == 0 && input.bytes.size() <= max_length) {
      needless.push_back(input.name);
    }
  }
  const ExitCode code = bench.Conclude(campaign, summary);
  const size_t kept = corpus.size() - RemoveFiles(needless);
  summary["corpus"] = {{"before", corpus.size()}, {"after", kept}};
  fmt::print("Kept {} of {} inputs.\n", kept, corpus.size());
  return code;
}

ExitCode MergeCommand(const Arguments& arguments, Json& summary) {
  Status status;
  std::vector<State> others;
  for (const fs::path& path : arguments.states)
    others.push_back(State::Open(path));
  const State state = State::OpenOrCreate(arguments.state);
  size_t copied = 0;
  for (const State& other : others) {
    state.Merge(other, [&](bool was_missing) {
      if (Interrupted())
        throw Error(
            "interrupted before every file was copied. Merge again for the "
            "rest");
      status.UpdateCount("copied", copied += was_missing ? 1 : 0);
    });
  }
  status.Hide();
  summary["copied_files"] = copied;
  fmt::print("Copied {} files into {}.\n", copied,
             Printable(state.folder().string()));
  return ExitCode::kClean;
}

}  // namespace origo
