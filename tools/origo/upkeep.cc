// The commands that tidy a state folder: minimize, prune and merge.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/campaign/minimize.h"
#include "tools/origo/commands.h"
#include "tools/origo/summary.h"
#include "tools/origo/workbench.h"

namespace origo {

ExitCode MinimizeCommand(const Arguments& arguments, Json& summary) {
  Workbench bench(arguments);
  const Findings& findings = bench.store().findings();
  const auto finding = findings.lower_bound(arguments.id);
  if (arguments.id.empty() || finding == findings.end() ||
      !finding->first.starts_with(arguments.id)) {
    throw Error("{} holds no finding {} of {}. `origo findings` lists them",
                bench.state().folder().string(), arguments.id,
                bench.target().name());
  }
  const StoredRecord before = finding->second.best();
  bench.Store(Minimize(bench.target(), bench.symbolizer(), before,
                       [&](uint64_t tries, size_t bytes) {
                         summary["executions"] = tries;
                         bench.status().UpdateShrinking(tries, bytes);
                       }));
  bench.status().Hide();
  const StoredRecord& after = finding->second.best();
  summary["findings"] = Json::array({FindingSummary(finding->second, "known")});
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
  size_t kept = 0;
  for (const Input& input : corpus) {
    // Nothing is known of the part of an input that was cut off.
    if (needed.erase(input.bytes) != 0 || input.bytes.size() > max_length) {
      ++kept;
    } else {
      fs::remove(input.name);
    }
  }
  const ExitCode code = bench.Conclude(campaign, summary);
  summary["corpus"] = {{"before", corpus.size()}, {"after", kept}};
  fmt::print("Kept {} of {} inputs.\n", kept, corpus.size());
  return code;
}

ExitCode MergeCommand(const Arguments& arguments, Json& summary) {
  std::vector<State> others;
  for (const fs::path& path : arguments.paths)
    others.push_back(State::Open(path));
  const State state = State::OpenOrCreate(arguments.state);
  size_t copied = 0;
  for (const State& other : others) copied += state.Merge(other);
  summary["copied_files"] = copied;
  fmt::print("Copied {} files into {}.\n", copied,
             Printable(state.folder().string()));
  return ExitCode::kClean;
}

}  // namespace origo
