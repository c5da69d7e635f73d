#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <future>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ci/gate/comparison.h"
#include "ci/gate/formats.h"
#include "tools/base/error.h"
#include "tools/origo/commands.h"
#include "tools/origo/cost_gate.h"
#include "tools/origo/gate_commands.h"
#include "tools/origo/summary.h"
#include "tools/origo/workbench.h"

namespace origo {
namespace {

auto VerdictFiles(const GateArguments& gate) {
  return std::array{std::pair(gate.sarif, &SarifText),
                    std::pair(gate.junit, &JunitText),
                    std::pair(gate.markdown, &MarkdownText)};
}

class Gate {
 public:
  explicit Gate(const Arguments& arguments)
      : arguments_(arguments), bench_(arguments) {}

  Verdict Decide(Json& summary) {
    const GateArguments& gate = arguments_.gate;
    auto sight = std::async(std::launch::async, SightOf, std::cref(target()));
    std::vector<Input> seeds = bench_.Seeds();
    sight_ = sight.get();
    if (gate.baseline) LoadBaseline(*gate.baseline, seeds);
    const CostGate cost(arguments_, bench_, seeds);
    if (GateFuzzes(target())) PrepareSeeds(seeds);
    // A site keeps the first input that shows it.
    if (gate.update) SortShortestFirst(seeds);
    if (seeds.empty() && baseline_.entries.empty()) {
      throw Error("there is no input to run. Give a corpus, or --time to fuzz");
    }
    if (gate.base) RunBase(*gate.base, seeds);
    const Statistics statistics = Run(seeds);
    if (gate.base) TryFindingsOnBase();
    const Replays replays = ReplayBaseline();
    RequireCompletion();
    AddStatistics(summary, statistics);

    const Comparison comparison(baseline_, sight_, replays, found_);
    Verdict verdict;
    verdict.target = target().name();
    verdict.executions = statistics.executions + replays.size();
    summary["executions"] = verdict.executions;
    verdict.findings = comparison.GatedFindings();
    for (const GatedFinding& finding : verdict.findings) {
      bench_.history().SetStatus(finding.sites.front().record.sighting.id,
                                 std::string(NameOf(finding.standing())));
    }
    bench_.history().Finish(statistics);
    if (gate.baseline && gate.update) {
      WriteBaseline(*gate.baseline, comparison.Updated());
      verdict.updated = true;
    }
    cost.Conclude(verdict, summary);
    AddCommands(verdict, arguments_, target());
    return verdict;
  }

 private:
  struct Base {
    Target target;
    Sight sight;
  };

  const Target& target() const { return bench_.target(); }

  void RequireSanitizer(const fs::path& other, const std::string& sanitizer) {
    RequireCompletion();
    if (sanitizer == sight_.sanitizer) return;
    throw Error(
        "{} is for the sanitizer '{}', and {} was built with '{}'. Give each "
        "sanitizer its own",
        other.string(), sanitizer, arguments_.target.string(),
        sight_.sanitizer);
  }

  void LoadBaseline(const fs::path& folder, std::vector<Input>& seeds) {
    if (arguments_.gate.update && !fs::exists(folder)) return;
    baseline_ = ReadBaseline(folder);
    if (!baseline_.sanitizer.empty())
      RequireSanitizer(folder, baseline_.sanitizer);
    const uint64_t max_length =
        target().options().max_length.value_or(UINT64_MAX);
    std::set<std::string> slow;
    for (const auto& [id, entry] : baseline_.entries) {
      for (const auto& [bytes, input] : entry.inputs) {
        if (entry.sighting.IsOverLimit()) {
          slow.insert(bytes);
        } else if (GateFuzzes(target()) && bytes.size() <= max_length) {
          seeds.push_back({input.path, bytes});
        }
      }
    }
    // Once, with the baseline's other inputs, is enough.
    std::erase_if(seeds,
                  [&](const Input& seed) { return slow.contains(seed.bytes); });
  }

  // What the old build shows is the baseline.
  void RunBase(const fs::path& path, const std::vector<Input>& seeds) {
    const Target old(path, arguments_.target_options);
    const Base& base = base_.emplace(Base{old, SightOf(old)});
    RequireSanitizer(path, base.sight.sanitizer);
    Status status;
    Campaign::Hooks hooks;
    hooks.on_progress = [&](const Statistics& statistics) {
      status.Update(statistics, baseline_.entries.size());
    };
    hooks.on_record = [&](const Record& record) {
      Accept(baseline_, record, base.sight);
    };
    Campaign(base.target, bench_.symbolizer(),
             {.workers = arguments_.jobs,
              .max_length = MaxLengthFor(target(), seeds)},
             hooks)
        .Run(seeds);
  }

  void TryFindingsOnBase() {
    if (!base_) return;
    std::set<std::string> inputs;
    for (const auto& [id, finding] : found_) {
      for (const Record& site : finding.sites) inputs.insert(site.input);
    }
    for (const auto& [input, records] :
         ReplayEach(base_->target, bench_.symbolizer(), base_->sight, inputs,
                    arguments_.jobs)) {
      for (const Record& record : records)
        Accept(baseline_, record, base_->sight);
    }
  }

  Statistics Run(const std::vector<Input>& seeds) {
    Status status;
    Campaign::Hooks hooks = bench_.Hooks();
    hooks.on_record = [this](const Record& record) { Keep(record); };
    hooks.on_progress = [&](const Statistics& statistics) {
      status.Update(statistics, found_.size());
      bench_.history().Update(statistics);
    };
    Campaign campaign(target(), bench_.symbolizer(),
                      {.workers = arguments_.jobs,
                       .max_length = MaxLengthFor(target(), seeds),
                       .fuzzes = GateFuzzes(target())},
                      hooks);
    campaign.Run(seeds);
    if (GateFuzzes(target())) campaign.Fuzz();
    const Statistics statistics = campaign.statistics();
    status.Finish(statistics, found_.size());
    return statistics;
  }

  Replays ReplayBaseline() {
    Replays replays = ReplayEach(target(), bench_.symbolizer(), sight_,
                                 InputsOf(baseline_), arguments_.jobs);
    for (const auto& [input, records] : replays) {
      for (const Record& record : records) Keep(record);
    }
    return replays;
  }

  // Not the store's best record for the site: that may be of an older build.
  void Keep(const Record& record) {
    found_[record.sighting.id].Add(
        bench_.store().Write(record, target().path()));
  }

  const Arguments& arguments_;
  Workbench bench_;
  Sight sight_;
  Baseline baseline_;
  std::optional<Base> base_;
  Findings found_;
};

Json Summary(const GatedFinding& gated) {
  Finding finding;
  for (const GatedSite& site : gated.sites)
    finding.sites.push_back(site.record);
  Json json = FindingSummary(finding, NameOf(gated.standing()));
  for (size_t i = 0; i < gated.sites.size(); ++i)
    json["lines"][i]["status"] = NameOf(gated.sites[i].standing);
  if (finding.best().report_path.empty()) json["lines"] = Json::array();
  json["note"] = gated.note;
  json["reproduce"] = gated.sites.front().command;
  for (const char* key : {"input", "report", "note", "reproduce"}) {
    if (json[key].get<std::string>().empty()) json.erase(key);
  }
  return json;
}

}  // namespace

void DiscardVerdict(const Arguments& arguments) {
  for (const auto& [path, format] : VerdictFiles(arguments.gate)) {
    std::error_code ignored;
    if (!path || !fs::is_regular_file(*path, ignored)) continue;
    // A link may be /dev/stdout.
    if (!fs::is_symlink(*path, ignored)) {
      fs::remove(*path, ignored);
    } else if (path->parent_path() != "/dev") {
      fs::resize_file(*path, 0, ignored);
    }
  }
}

ExitCode GateCommand(const Arguments& arguments, Json& summary) {
  DiscardVerdict(arguments);
  if (!arguments.gate.baseline && !arguments.gate.base) {
    throw Error("a gate needs --baseline DIR or --base OLD_TARGET");
  }
  const Repository repository(arguments.gate.source_root);
  const Verdict verdict = Gate(arguments).Decide(summary);
  summary["findings"] = Json::array();
  for (const GatedFinding& finding : verdict.findings)
    summary["findings"].push_back(Summary(finding));
  for (const Failure& failure : verdict.failures) {
    summary["failures"].push_back({{"id", failure.id},
                                   {"kind", failure.rule},
                                   {"title", failure.title},
                                   {"reproduce", failure.command}});
  }
  if (!verdict.update_command.empty())
    summary["update_command"] = verdict.update_command;
  fmt::print("{}", TerminalText(verdict, repository));
  for (const auto& [path, format] : VerdictFiles(arguments.gate)) {
    if (path) WriteFile(*path, format(verdict, repository));
  }
  return verdict.Passes() ? ExitCode::kClean : ExitCode::kFinding;
}

}  // namespace origo
