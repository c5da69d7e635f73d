// The commands that tidy a state folder: minimize, prune and merge.

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <unordered_set>

#include "tools/base/error.h"
#include "tools/base/interrupt.h"
#include "tools/base/text.h"
#include "tools/campaign/minimize.h"
#include "tools/origo/commands.h"
#include "tools/origo/summary.h"
#include "tools/origo/workbench.h"

namespace origo {
namespace {

// Deleting a file mostly waits for the disk, so many go at once.
constexpr size_t kRemovers = 32;

// Returns how many are gone, which is all unless the command is interrupted.
size_t RemoveFiles(const std::vector<std::string>& paths) {
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> removers(kRemovers);
  for (std::future<void>& remover : removers) {
    remover = std::async(std::launch::async, [&] {
      for (size_t i; !Interrupted() && (i = next++) < paths.size();)
        fs::remove(paths[i]);
    });
  }
  Status status;
  const auto removed = [&] { return std::min(next.load(), paths.size()); };
  for (std::future<void>& remover : removers) {
    while (remover.wait_for(Seconds{0.1}) != std::future_status::ready)
      status.UpdateRemoving(removed(), paths.size());
    remover.get();
  }
  return removed();
}

}  // namespace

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
