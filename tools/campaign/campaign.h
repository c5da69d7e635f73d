// Runs a target on many workers, through any number of deaths and segments.

#ifndef ORIGO_TOOLS_CAMPAIGN_CAMPAIGN_H_
#define ORIGO_TOOLS_CAMPAIGN_CAMPAIGN_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "tools/campaign/batches.h"
#include "tools/campaign/generation.h"
#include "tools/campaign/statistics.h"
#include "tools/findings/triage.h"
#include "tools/inputs/corpus.h"

namespace origo {

class Campaign {
 public:
  struct Options {
    size_t workers = 1;
    // Longer inputs are cut. See MaxLengthFor.
    uint64_t max_length = 0;
    bool fuzzes = false;  // Fuzz may be called.
    // Each batch starts with the coverage of those before it. Fuzzing does so.
    bool learns = false;
  };

  // Called on the thread that runs the campaign. Any may be empty.
  struct Hooks {
    // An input that added coverage; `mutated` if the fuzzer made it.
    std::function<void(const std::string& input, bool mutated)> on_new_input;
    // The same finding, and the same site, may come more than once.
    std::function<void(const Record&)> on_record;
    // Many times a second.
    std::function<void(const Statistics&)> on_progress;
    // Once for each edge.
    std::function<void(const CodeAddress&)> on_new_edge = nullptr;
    // If set, each input runs in a worker of its own, and is profiled. Called
    // once for each that ran to its end. `segment` counts the earlier ones.
    std::function<void(const Input&, const Ledger&, const SegmentReader&,
                       uint64_t segment)>
        on_ledger = nullptr;
  };

  Campaign(const Target& target, Symbolizer& symbolizer, const Options& options,
           Hooks hooks);

  // Spares a stored finding its replay. See Triage::Expect.
  void Expect(const Record& record) { triage_.Expect(record); }

  // Both return early if the command is interrupted, and only after what the
  // workers saw has been judged.

  // Executes each input once, in disposable workers.
  void Run(std::span<const Input> inputs);
  // Until the target's time or runs, if it has any, are used up. Runs count
  // from the start of the campaign.
  void Fuzz();

  Statistics statistics();

 private:
  Session& session() { return generation_->session(); }
  Job NewJob(Job::Kind kind);
  void Step();
  void Handle(const std::vector<SessionEvent>& events);
  void Handle(const NewInput& found);
  void Handle(const Incident& incident);
  void Handle(const JobEnd& end);
  void Renew();
  void Report();
  void Settle();

  const Target& target_;
  Options options_;
  Hooks hooks_;
  Clock::time_point start_ = Clock::now();
  std::mt19937 seeds_;
  uint32_t last_job_ = 0;
  std::string sanitizer_;
  Statistics totals_;  // Of the jobs and the segments that have ended.
  InputLog corpus_;
  std::unordered_set<std::string> corpus_hashes_;
  std::set<CodeAddress> edges_;
  std::optional<Batches> batches_;
  std::map<uint32_t, uint64_t> allowances_;  // The runs of each fuzzing job.
  Session::Options session_options_;
  std::optional<Generation> generation_;
  Triage triage_;
};

// The target's --max-len, or else room for the longest input.
uint64_t MaxLengthFor(const Target& target, std::span<const Input> inputs);

void SortShortestFirst(std::vector<Input>& inputs);

// Readies seeds for fuzzing: adds the two inputs that libFuzzer would start
// with, drops duplicates and puts short ones first.
void PrepareSeeds(std::vector<Input>& seeds);

}  // namespace origo

#endif  // ORIGO_TOOLS_CAMPAIGN_CAMPAIGN_H_
