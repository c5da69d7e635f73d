#include "ci/gate/cost_gate.h"

#include <fmt/core.h>

#include "ci/gate/commands.h"
#include "ci/gate/cost_baseline.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/findings/identity.h"
#include "tools/profile/heap_formats.h"
#include "tools/profile/profiler.h"
#include "tools/profile/stored.h"

namespace origo {
namespace {

constexpr size_t kMaxNamedInputs = 5;

std::string NotCompared(const Json& report) {
  const Json& names = report.at("not_compared");
  std::string text = fmt::format(
      "Cost: {} inputs compared. {} not compared (new, changed or fatal), and "
      "{} of the baseline's did not run",
      report.at("inputs").get<size_t>(), names.size(),
      report.at("missing").get<size_t>());
  for (size_t i = 0; i < std::min(names.size(), kMaxNamedInputs); ++i) {
    text += (i == 0 ? ". Not compared: " : ", ") + names[i].get<std::string>();
  }
  return names.size() > kMaxNamedInputs ? text + " and more" : text;
}

}  // namespace

CostGate::CostGate(const GateOptions& gate, Workbench& bench,
                   const std::vector<Input>& inputs)
    : gate_(gate), bench_(bench), profiles_(ProfilesHeap(bench.target())) {
  if (gate_.baseline && !gate_.update) before_ = ReadCosts(*gate_.baseline);
  if (!profiles_) return;
  // An input that is cut to another length is another input.
  const uint64_t max_length = MaxLengthFor(bench.target(), inputs);
  std::vector<Input> distinct;
  for (const Input& input : inputs) {
    Input cut{input.name, input.bytes.substr(0, max_length)};
    if (names_.emplace(Sha1(cut.bytes), cut.name).second) {
      distinct.push_back(std::move(cut));
    }
  }
  if (gate_.base) {
    const Target base(*gate_.base, bench.options().target_options);
    if (!ProfilesHeap(base)) {
      throw Error("{} has no costs to compare. Build it with -fmemory-profile",
                  gate_.base->string());
    }
    before_ = Measure(base, distinct);
  }
  after_ = Measure(bench.target(), distinct);
}

Costs CostGate::Measure(const Target& target,
                        const std::vector<Input>& inputs) {
  Costs costs;
  Status status;
  Campaign::Hooks hooks;
  hooks.on_progress = [&](const Statistics& statistics) {
    status.Update(statistics, 0);
  };
  Profiler profiler(target, bench_.symbolizer(),
                    {.workers = bench_.options().jobs,
                     .max_length = MaxLengthFor(target, inputs)},
                    hooks);
  profiler.Run(inputs, [&](const Input& input, const FunctionCosts& functions) {
    costs[Sha1(input.bytes)] = functions;
  });
  RequireCompletion();
  totals_ = profiler.heap().Functions();
  stacks_.clear();
  for (const HeapSite* site : profiler.heap().Sites()) {
    stacks_.try_emplace(site->function(), site->frames);
  }
  return costs;
}

Failure CostGate::FailureOf(const CostDifference& difference) const {
  const auto& [function, metric, before, after, input, input_before,
               input_after, failed] = difference;
  const std::string& name = names_.at(input);
  return {
      .rule = "cost-regression",
      .id = Sha1(fmt::format("{} {}", function, metric)).substr(0, kIdDigits),
      .title = fmt::format("{} of {} grew from {} to {}", metric, function,
                           before, after),
      .details = fmt::format("The input that grew most, from {} to {}: {}",
                             input_before, input_after, name),
      .stack = stacks_.at(function),
      .command = ProfileLine(bench_.options(), gate_, name)};
}

Json CostGate::Report(const std::vector<CostDifference>& differences) const {
  Json not_compared = Json::array();
  for (const auto& [key, name] : names_) {
    if (!before_.contains(key) || !after_.contains(key)) {
      not_compared.push_back(name);
    }
  }
  const size_t compared = names_.size() - not_compared.size();
  Json report{{"kind", "cost"},
              {"inputs", compared},
              {"not_compared", std::move(not_compared)},
              {"missing", before_.size() - compared},
              {"differences", Json::array()}};
  for (const CostDifference& each : differences) {
    report["differences"].push_back(
        {{"function", each.function},
         {"metric", each.metric},
         {"before", each.before},
         {"after", each.after},
         {"input", each.input.empty() ? "" : names_.at(each.input)},
         {"failed", each.failed}});
  }
  return report;
}

void CostGate::Conclude(Verdict& verdict, Json& summary) const {
  if (!profiles_) {
    if (before_.empty()) return;
    verdict.notes.emplace_back(
        "Cost: not compared, as the target was built without -fmemory-profile");
    return;
  }
  summary["functions"] = ToJson(totals_);
  if (gate_.baseline && verdict.updated) {
    WriteCosts(*gate_.baseline, after_);
    verdict.notes.push_back(
        fmt::format("Cost: recorded for {} inputs", after_.size()));
    return;
  }
  const std::vector<CostDifference> differences =
      CompareCosts(before_, after_, gate_.tolerance / 100);
  for (const CostDifference& difference : differences) {
    if (difference.failed) verdict.failures.push_back(FailureOf(difference));
  }
  const Json report = summary["cost"] = Report(differences);
  StoreProfile(bench_.state(), bench_.target().name(), report);
  if (report.at("not_compared").empty() && report.at("missing") == 0) {
    verdict.notes.push_back(
        fmt::format("Cost: all {} inputs compared", after_.size()));
  } else if (before_.empty() && gate_.baseline) {
    verdict.notes.emplace_back(
        "Cost: not compared, as the baseline has none. --update records them");
  } else if (report.at("inputs") == 0 && verdict.Passes()) {
    throw Error("{}. Give the baseline's corpus, or record this with --update",
                NotCompared(report));
  } else {
    verdict.notes.push_back(NotCompared(report));
  }
}

}  // namespace origo
