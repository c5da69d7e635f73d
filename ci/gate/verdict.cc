#include "ci/gate/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <tuple>

namespace origo {
namespace {

// Lines keep their order when they move, and a new site takes no old number.
size_t NumberOf(const GatedSite& site, const GatedFinding& finding) {
  const auto order = [](const GatedSite& each) {
    const Sighting& sighting = each.record.sighting;
    const auto line = [](const Stack& stack) {
      return stack.empty() ? 0 : stack.front().line;
    };
    return std::tuple(each.standing == Standing::kNew, line(sighting.use),
                      line(sighting.origin), sighting.Site());
  };
  return std::ranges::count_if(finding.sites, [&](const GatedSite& other) {
    return order(other) <= order(site);
  });
}

// The frames that call the fuzz target are the same in every stack.
std::string WithoutEngineFrames(const std::string& report) {
  std::istringstream lines(report);
  std::string kept;
  bool in_engine = false;
  for (std::string line; std::getline(lines, line);) {
    const bool is_frame = line.starts_with("    #");
    in_engine =
        is_frame &&
        (in_engine || line.find(" in fuzzer::Fuzzer::ExecuteCallback(") !=
                          std::string::npos);
    if (!in_engine) kept += line + "\n";
  }
  return kept;
}

}  // namespace

std::string_view NameOf(Standing standing) {
  if (standing == Standing::kNew) return "new";
  return standing == Standing::kKnown ? "known" : "fixed";
}

size_t Verdict::Count(Standing standing) const {
  return std::ranges::count(findings, standing, &GatedFinding::standing);
}

bool Verdict::Passes() const {
  return updated || (Count(Standing::kNew) == 0 && failures.empty());
}

std::string Verdict::Headline() const {
  const char* outcome = Passes() ? "Gate passed" : "Gate failed";
  std::string headline = fmt::format(
      "{}: {} new, {} known, {} fixed", updated ? "Baseline updated" : outcome,
      Count(Standing::kNew), Count(Standing::kKnown), Count(Standing::kFixed));
  if (!failures.empty()) headline += fmt::format(", {} other", failures.size());
  return headline;
}

std::vector<Result> ResultsOf(const Verdict& verdict) {
  std::vector<Result> results;
  for (const Failure& failure : verdict.failures) {
    Result& result = results.emplace_back();
    result.fails = !verdict.updated;
    result.rule = failure.rule;
    result.id = result.fingerprint = failure.id;
    result.title = failure.title;
    result.details = failure.details;
    result.command = failure.command;
    result.sighting.use = failure.stack;
  }
  for (const GatedFinding& finding : verdict.findings) {
    for (const GatedSite& site : finding.sites) {
      const Sighting& sighting = site.record.sighting;
      results.push_back(
          {.fails = site.standing == Standing::kNew && !verdict.updated,
           .standing = site.standing,
           .rule = sighting.kind,
           .id = sighting.id,
           .fingerprint =
               fmt::format("{}:{}", sighting.id, NumberOf(site, finding)),
           .title = sighting.Title(),
           .note = site.standing == finding.standing() ? finding.note : "",
           .details = WithoutEngineFrames(sighting.report),
           .command = site.command,
           .sighting = sighting});
    }
  }
  return results;
}

}  // namespace origo
