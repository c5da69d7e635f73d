#include "tools/profile/profiler.h"

#include <utility>

#include "runtime/cache/profiling.h"
#include "tools/base/error.h"
#include "tools/base/interrupt.h"
#include "tools/target/elf_file.h"

namespace origo {
namespace {

constexpr uint64_t kMaxFruitlessSegments = 4;

}  // namespace

bool ProfilesHeap(const Target& target) {
  const std::optional<ElfFile> file = ElfFile::Open(target.path());
  return file && file->Section(kHeapProfileSection);
}

Profiler::Profiler(const Target& target, Symbolizer& symbolizer,
                   const Campaign::Options& options, Campaign::Hooks hooks)
    : symbolizer_(symbolizer),
      campaign_(target, symbolizer, options, WithLedgerHook(std::move(hooks))) {
  lines_.AddModule(fs::canonical(target.path()));
}

Campaign::Hooks Profiler::WithLedgerHook(Campaign::Hooks hooks) {
  hooks.on_ledger = std::bind_front(&Profiler::Add, this);
  return hooks;
}

void Profiler::Run(std::span<const Input> inputs, OnInput on_input) {
  on_input_ = std::move(on_input);
  campaign_.Run(inputs);
  while (!again_.empty() && !Interrupted()) {
    campaign_.Run(std::exchange(again_, {}));
  }
}

void Profiler::Add(const Input& input, const Ledger& ledger,
                   const SegmentReader& reader, uint64_t segment) {
  if (ledger.incomplete != 0) {
    if (ledger.heap.size == ledger.heap.items.size() ||
        ledger.lines.size == ledger.lines.items.size()) {
      throw Error("{} reaches more than {} sites or {} counters. Leave it out",
                  input.name, ledger.heap.items.size(),
                  ledger.lines.items.size());
    }
    if (segment > segment_ + kMaxFruitlessSegments) {
      throw Error("the stacks of {} do not fit. Raise --depot-limit-mb",
                  input.name);
    }
    again_.push_back(input);
    return;
  }
  if (std::exchange(segment_, segment) != segment) sites_.clear();
  FunctionCosts costs;
  for (const auto& [stack, counts] : ledger.heap.records()) {
    HeapSite*& site = sites_[stack];
    if (site == nullptr) {
      site = &heap_.SiteOf(
          symbolizer_.AllocationStack(reader.Read(stack).value_or(RawStack{})));
    }
    site->counts.Add(counts);
    if (on_input_) costs[site->function()].Add(counts);
  }
  heap_.stack_accesses += ledger.stack_accesses;
  for (const auto& [unit, counter, count] : ledger.lines.records()) {
    lines_.Add(reader.Read(unit), counter, count);
  }
  ++counted_inputs_;
  if (on_input_) on_input_(input, costs);
}

}  // namespace origo
