#include "runtime/worker/execution.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "runtime/sanitizer/cached_depots.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/worker/coverage.h"
#include "runtime/worker/leaks.h"
#include "runtime/worker/profile.h"
#include "runtime/worker/target_call.h"
#include "runtime/worker/tracing.h"
#include "runtime/worker/worker.h"

namespace origo {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr uint64_t kExecutionsPerFlush = 256;

// The input that the running one is a mutation of.
const CorpusEntry* mutated_from = nullptr;

void BeginExecution(Slot& slot, Bytes input) {
  const std::span<char> copy = ProcessTables().slots.input(worker.job.slot);
  slot.input_size = std::min(input.size(), copy.size());
  std::copy_n(input.data(), slot.input_size, copy.data());
  if (worker.executions == Worker::Executions::kCounted) ++worker.started;
  slot.executions.store(worker.started, kRelaxed);
  slot.running.store(1, std::memory_order_release);
}

void EndExecution(Slot& slot, Bytes input) {
  slot.running.store(0, kRelaxed);
  Observations& observations = slot.observations;
  if (observations.news != 0) [[unlikely]] {
    const uint32_t count =
        std::min(observations.count, Observations::kCapacity);
    SendReport(Report::Kind::kObservations, count,
               std::as_bytes(std::span(observations.items).first(count)),
               input);
    observations.news = 0;
  }
  observations.count = 0;
  if (worker.started < kExecutionsPerFlush ||
      worker.started % kExecutionsPerFlush == 0) {
    FlushCacheCounts();
  }
}

[[gnu::noinline]] bool ExecuteAsWorker(Fuzzer* fuzzer, const uint8_t* data,
                                       size_t size) {
  if (worker.executions == Worker::Executions::kRejected) return false;
  if (worker.executions == Worker::Executions::kPretended) {
    ClearCounters();
    return true;
  }
  if (mutated_from != nullptr && worker.started >= worker.job.runs) FinishJob();
  // libFuzzer's own copy of the input then comes from a cached context too.
  const ContextScope context(ORIGO_THIS_FRAME());
  Slot& slot = *observed_slot;
  BeginExecution(slot, {data, size});
  ChooseTracing(mutated_from != nullptr || worker.job.kind == Job::Kind::kRun);
  const std::span<Ledger> ledgers = ProcessTables().ledgers;
  const bool profiled =
      !ledgers.empty() && worker.executions == Worker::Executions::kCounted;
  if (profiled) StartProfile(ledgers[worker.job.slot]);
  const bool accepted = CallsTargetDirectly()
                            ? CallTarget(*fuzzer, {data, size})
                            : StockExecute(fuzzer, data, size);
  if (profiled) FinishProfile(ledgers[worker.job.slot]);
  // The signal may have woken it from a sleep. No other input is to be blamed.
  if (worker.timed_out) _exit(1);
  EndExecution(slot, {data, size});
  if (worker.executions == Worker::Executions::kUncounted) WipeDeadStack();
  const CorpusEntry* base = std::exchange(mutated_from, nullptr);
  if (!accepted || base == nullptr || !process_settings.shortcuts)
    return accepted;
  // libFuzzer does not look at the features of an input that it thinks
  // rejected.
  return HideCommonFeatures(*base, size) || !SeesAllFeatures();
}

}  // namespace

bool Execute(Fuzzer* fuzzer, const uint8_t* data, size_t size) {
  if (worker.fuzzer == nullptr) {
    [[clang::musttail]] return StockExecute(fuzzer, data, size);
  }
  [[clang::musttail]] return ExecuteAsWorker(fuzzer, data, size);
}

bool RunOne(Fuzzer* fuzzer, const uint8_t* data, size_t size, bool may_delete,
            const CorpusEntry* base, bool force, bool* found_unique) {
  mutated_from = base;
  [[clang::musttail]] return StockRunOne(fuzzer, data, size, may_delete, base,
                                         force, found_unique);
}

bool LearnInput(Bytes input, uint32_t position) {
  observed_slot->position.store(position, kRelaxed);
  return RunOne(worker.fuzzer, input.data(), input.size(), false, nullptr,
                false, nullptr);
}

void TryInput(Bytes input, uint32_t position) {
  if (!input.empty() && !SeesAllFeatures()) {
    if (LearnInput(input, position)) ShareInput(input, TakeNovelty().new_edges);
    return;
  }
  observed_slot->position.store(position, kRelaxed);
  if (!Execute(worker.fuzzer, input.data(), input.size()) || input.empty())
    return;
  const Novelty novelty = TakeNovelty();
  if (novelty.new_features) ShareInput(input, novelty.new_edges);
}

void ShareInput(Bytes input, std::span<const Frame> edges) {
  SendReport(Report::Kind::kNewInput, edges.size(), std::as_bytes(edges),
             input);
}

}  // namespace origo
