#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/origo/commands.h"
#include "tools/origo/summary.h"

namespace origo {
namespace {

void Show(const Finding& finding) {
  const StoredRecord& best = finding.best();
  fmt::print("\n{}\n", Printable(best.sighting.report));
  if (!best.replayed) fmt::print("It did not replay in a fresh process.\n");
  for (const StoredRecord& site : finding.sites) {
    fmt::print("Seen at {}\n  input: {}\n",
               Printable(PlaceOf(site.sighting.use)),
               Printable(site.input_path.string()));
    for (const Follower& follower : site.followers) {
      fmt::print("  then ({}): {} in {} {}\n", follower.relation,
                 Printable(follower.kind), Printable(follower.function),
                 Printable(follower.place));
    }
  }
}

}  // namespace

ExitCode FindingsCommand(const Arguments& arguments, Json& summary) {
  const State state = State::Open(arguments.state);
  Json& listed = summary["findings"] = Json::array();
  for (const std::string& target : state.Targets()) {
    const FindingStore store(state, target);
    for (const auto& [id, finding] : store.findings()) {
      if (!id.starts_with(arguments.id)) continue;
      listed.push_back(FindingSummary(finding, "known"));
      listed.back()["target"] = target;
      fmt::print("{}  {}  {}\n", id, Printable(target),
                 Printable(finding.best().sighting.Title()));
      if (!arguments.id.empty()) Show(finding);
    }
  }
  if (listed.empty() && !arguments.id.empty()) {
    throw Error("{} holds no finding {}. `origo findings` lists them",
                state.folder().string(), arguments.id);
  }
  if (listed.empty()) fmt::print("No findings.\n");
  return ExitCode::kClean;
}

}  // namespace origo
