#include <fmt/core.h>
#include <unistd.h>

#include <set>
#include <vector>

#include "tools/origo/commands.h"
#include "tools/terminal/story_printer.h"
#include "tools/terminal/terminal.h"
#include "tools/workbench/summary.h"

namespace origo {
namespace {

struct Match {
  std::string target;
  Finding finding;
};

std::vector<Match> Matches(const State& state, const std::string& prefix) {
  std::vector<Match> matches;
  std::set<std::string> ids;
  for (const std::string& target : state.Targets()) {
    const FindingStore store(state, target, prefix);
    for (const auto& [id, finding] : store.findings()) {
      matches.push_back({target, finding});
      ids.insert(id);
    }
  }
  // Several targets may have the one finding that `prefix` stands for.
  if (!prefix.empty()) CompleteId(prefix, ids, state.folder());
  return matches;
}

}  // namespace

ExitCode FindingsCommand(const Arguments& arguments, Json& summary) {
  const State state = State::Open(arguments.state);
  const Terminal terminal(STDOUT_FILENO);
  Sources sources(arguments.sources);
  Json& listed = summary["findings"] = Json::array();
  for (const auto& [target, finding] : Matches(state, arguments.id)) {
    const StoredRecord& best = finding.best();
    if (!arguments.id.empty() && !listed.empty()) fmt::print("\n");
    listed.push_back(FindingSummary(finding, "known"));
    listed.back()["target"] = target;
    fmt::print("{}  {}  {}\n", terminal.Paint(Style::kRed, best.sighting.id),
               terminal.Paint(Style::kFaint, target),
               terminal.Paint(Style::kBold, best.sighting.Title()));
    if (arguments.id.empty()) continue;
    PrintStory(best, StoryOf(finding, sources),
               RecipesFor(best, state, ReadRuns(state, target)));
  }
  if (listed.empty()) fmt::print("No findings.\n");
  return ExitCode::kClean;
}

}  // namespace origo
