#include "tools/report/page.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>
#include <span>

#include "tools/base/clock.h"
#include "tools/base/json.h"
#include "tools/base/text.h"
#include "tools/report/edge_coverage.h"
#include "tools/report/page_template.h"
#include "tools/report/profiles.h"
#include "tools/report/reproduce.h"
#include "tools/report/story.h"

namespace origo {
namespace {

constexpr size_t kShownInputBytes = 2048;
constexpr size_t kMaxReportBytes = 32 << 10;
constexpr size_t kDumpWidth = 16;

// The latest campaign or gate, and what came after it. Without one, the latest
// run of any kind. So a replay by hand does not make new findings old.
std::span<const Run> RecentRuns(std::span<const Run> runs) {
  const auto latest =
      std::find_if(runs.rbegin(), runs.rend(), [](const Run& run) {
        return run.command == "fuzz" || run.command == "gate";
      });
  return runs.last(latest != runs.rend() ? latest - runs.rbegin() + 1
                                         : std::min<size_t>(runs.size(), 1));
}

std::string StatusOf(const std::string& id, std::span<const Run> recent) {
  const auto saw = std::ranges::find_if(
      recent, [&](const Run& run) { return run.findings.contains(id); });
  return saw == recent.end() ? "known" : saw->findings.at(id);
}

Json StepJson(const Step& step) {
  Json frames = Json::array();
  for (const SourceFrame& frame : step.stack)
    frames.push_back(Json::array({frame.function, frame.Place()}));
  return {{"heading", step.heading},
          {"frames", std::move(frames)},
          {"omitted_frames", step.omitted_frames},
          {"line", step.stack.empty() ? 0 : step.stack.front().line},
          {"first_line", step.excerpt.first_line},
          {"lines", step.excerpt.lines},
          {"remark", step.remark}};
}

Json InputJson(const StoredRecord& record) {
  const std::string shown = record.input.substr(0, kShownInputBytes);
  return {{"size", record.input.size()},
          {"shown", shown.size()},
          {"text", shown},
          {"hex", HexDump(shown, kDumpWidth)},
          {"path", record.input_path.string()}};
}

Json FindingJson(const Finding& finding, const State& state,
                 std::span<const Run> runs, Sources& sources) {
  const StoredRecord& best = finding.best();
  const Story story = StoryOf(finding, sources);
  Json steps = Json::array();
  for (const Step& step : story.steps) steps.push_back(StepJson(step));
  Json recipes = Json::array();
  for (const Recipe& recipe : RecipesFor(best, state, runs)) {
    recipes.push_back(Json::array({recipe.purpose, recipe.command}));
  }
  std::string report = best.sighting.report;
  if (report.size() > kMaxReportBytes) {
    report.replace(kMaxReportBytes, std::string::npos,
                   "\n\nThe rest is in " + best.report_path.string());
  }
  return {{"id", best.sighting.id},
          {"status", StatusOf(best.sighting.id, RecentRuns(runs))},
          {"title", best.sighting.Title()},
          {"steps", std::move(steps)},
          {"notes", story.notes},
          {"input", InputJson(best)},
          {"recipes", std::move(recipes)},
          {"report", std::move(report)}};
}

// Campaigns first, and the latest first. A brief run has nothing to plot.
Json RunsJson(std::span<const Run> runs) {
  Json list = Json::array();
  for (const bool campaigns : {true, false}) {
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
      if ((run->command == "fuzz") != campaigns ||
          run->samples.size() < (campaigns ? 2 : 3))
        continue;
      list.push_back({{"command", run->command},
                      {"started", run->started},
                      {"samples", run->samples}});
    }
  }
  return list;
}

// An input that kills its worker adds no edges, but it ran what is `on_stacks`.
Json CoverageJson(const EdgeCoverage& coverage,
                  const std::set<std::string>& on_stacks) {
  Json files = Json::array();
  for (const auto& [file, in_file] : coverage.files) {
    Json functions = Json::array();
    for (const FunctionCoverage& each : in_file) {
      functions.push_back(
          {{"name", each.function.name},
           {"line", each.function.line},
           {"always_inlined", each.function.always_inlined},
           {"edges", each.edges},
           {"reached", each.reached},
           {"entered",
            each.entered || on_stacks.contains(each.function.name)}});
    }
    files.push_back({{"file", file}, {"functions", std::move(functions)}});
  }
  return {{"files", std::move(files)}, {"notes", coverage.notes}};
}

Json TargetJson(const State& state, const std::string& target,
                Sources& sources) {
  const std::vector<Run> runs = ReadRuns(state, target);
  const FindingStore store(state, target);
  Json findings = Json::array();
  std::set<std::string> on_stacks;
  for (const auto& [id, finding] : store.findings()) {
    findings.push_back(FindingJson(finding, state, runs, sources));
    for (const Json& step : findings.back()["steps"]) {
      for (const Json& frame : step["frames"])
        on_stacks.insert(frame[0].get<std::string>());
    }
  }
  const EdgeCoverage coverage =
      runs.empty() ? EdgeCoverage{}
                   : EdgeCoverageOf(CoverageStore(state, target),
                                    RecentRuns(runs).front());
  return {{"name", target},
          {"profiles", ProfilesJson(state, target, sources)},
          {"corpus", ListFolder(state.FolderOf(target) / "corpus").size()},
          {"findings", std::move(findings)},
          {"runs", RunsJson(runs)},
          {"coverage", CoverageJson(coverage, on_stacks)}};
}

void MakePrintable(Json& json) {
  if (json.is_string()) json = Printable(json.get_ref<std::string&>());
  if (!json.is_structured()) return;
  for (Json& element : json) MakePrintable(element);
}

}  // namespace

std::string ReportPage(const State& state, Sources& sources) {
  Json targets = Json::array();
  for (const std::string& target : state.Targets())
    targets.push_back(TargetJson(state, target, sources));
  Json data = {{"state", state.folder().string()},
               {"written", MillisecondsSince1970()},
               {"source_root", (fs::current_path() / "").string()},
               {"missing_sources", sources.Missing()}};
  data["targets"] = std::move(targets);
  MakePrintable(data);
  // With no "<" in it, nothing in the data can end its element.
  const std::string text =
      boost::replace_all_copy(CompactJsonText(data), "<", "\\u003c");
  return boost::replace_first_copy(std::string(kPageTemplate), "{{data}}",
                                   text);
}

}  // namespace origo
