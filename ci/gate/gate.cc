#include "ci/gate/gate.h"

#include <functional>
#include <future>
#include <set>
#include <string>
#include <vector>

#include "ci/gate/commands.h"
#include "ci/gate/comparison.h"
#include "ci/gate/cost_gate.h"
#include "ci/gate/formats.h"
#include "tools/base/error.h"
#include "tools/workbench/summary.h"
#include "tools/workbench/workbench.h"

namespace origo {
namespace {

class Gate {
 public:
  Gate(const RunOptions& run, const GateOptions& gate)
      : run_(run), gate_(gate), bench_(run) {}

  Verdict Decide(Json& summary) {
    auto sight = std::async(std::launch::async, SightOf, std::cref(target()));
    std::vector<Input> seeds = bench_.Seeds();
    sight_ = sight.get();
    if (gate_.baseline) LoadBaseline(*gate_.baseline, seeds);
    const CostGate cost(gate_, bench_, seeds);
    if (GateFuzzes(target())) PrepareSeeds(seeds);
    // A site keeps the first input that shows it.
    if (gate_.update) SortShortestFirst(seeds);
    if (seeds.empty() && baseline_.entries.empty()) {
      throw Error("there is no input to run. Give a corpus, or --time to fuzz");
    }
    if (gate_.base) RunBase(*gate_.base, seeds);
    const Statistics statistics = Run(seeds);
    if (gate_.base) TryFindingsOnBase();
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
    if (gate_.baseline && gate_.update) {
      WriteBaseline(*gate_.baseline, comparison.Updated());
      verdict.updated = true;
    }
    cost.Conclude(verdict, summary);
    AddCommands(verdict, run_, gate_, target());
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
        other.string(), sanitizer, run_.target.string(), sight_.sanitizer);
  }

  void LoadBaseline(const fs::path& folder, std::vector<Input>& seeds) {
    if (gate_.update && !fs::exists(folder)) return;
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
    const Target old(path, run_.target_options);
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
    Campaign(
        base.target, bench_.symbolizer(),
        {.workers = run_.jobs, .max_length = MaxLengthFor(target(), seeds)},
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
                    run_.jobs)) {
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
                      {.workers = run_.jobs,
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
                                 InputsOf(baseline_), run_.jobs);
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

  const RunOptions& run_;
  const GateOptions& gate_;
  Workbench bench_;
  Sight sight_;
  Baseline baseline_;
  std::optional<Base> base_;
  Findings found_;
};

}  // namespace

Verdict RunGate(const RunOptions& run, const GateOptions& gate, Json& summary) {
  Verdict verdict = Gate(run, gate).Decide(summary);
  AddVerdict(summary, verdict);
  return verdict;
}

}  // namespace origo
