// Profiles a fuzz target over its inputs.
//
// Each input runs in a worker of its own, which starts from the state that the
// target had after its start-up. So an input's counts do not depend on the
// inputs before it, and a profile does not depend on the number of workers.

#ifndef ORIGO_TOOLS_PROFILE_PROFILER_H_
#define ORIGO_TOOLS_PROFILE_PROFILER_H_

#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "tools/campaign/campaign.h"
#include "tools/profile/heap_profile.h"
#include "tools/profile/line_profile.h"

namespace origo {

// Whether it was linked with -fmemory-profile.
bool ProfilesHeap(const Target& target);

class Profiler {
 public:
  using OnInput = std::function<void(const Input&, const FunctionCosts&)>;

  // `hooks` are passed on to the campaign.
  Profiler(const Target& target, Symbolizer& symbolizer,
           const Campaign::Options& options, Campaign::Hooks hooks);

  // Counts each input once, unless it kills its worker. Throws an Error if the
  // stacks of one input do not fit in a segment.
  void Run(std::span<const Input> inputs, OnInput on_input = nullptr);

  Campaign& campaign() { return campaign_; }
  const HeapProfile& heap() const { return heap_; }
  const LineProfile& lines() const { return lines_; }
  uint64_t counted_inputs() const { return counted_inputs_; }

 private:
  Campaign::Hooks WithLedgerHook(Campaign::Hooks hooks);
  void Add(const Input& input, const Ledger& ledger,
           const SegmentReader& reader, uint64_t segment);

  Symbolizer& symbolizer_;
  HeapProfile heap_;
  LineProfile lines_;
  OnInput on_input_;
  uint64_t counted_inputs_ = 0;
  uint64_t segment_ = 0;  // Of the last input that was counted.
  std::unordered_map<StackId, HeapSite*> sites_;  // On that segment.
  std::vector<Input> again_;  // They ran on a segment that was full.
  Campaign campaign_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_PROFILER_H_
