// Where libFuzzer hands over to a supervisor: just before it would read its
// corpus. A fuzzing job then returns into libFuzzer's own loop.

#include <random>

#include "runtime/sanitizer/calling_context.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/process.h"
#include "runtime/worker/coverage.h"
#include "runtime/worker/execution.h"
#include "runtime/worker/faults.h"
#include "runtime/worker/input_file.h"
#include "runtime/worker/leaks.h"
#include "runtime/worker/server.h"
#include "runtime/worker/worker.h"

namespace origo {

ORIGO_WRAP(
    "_ZN6fuzzer6Fuzzer25ReadAndExecuteSeedCorporaERSt6vectorINS_"
    "9SizedFileESaIS2_EE",
    void, RunSeeds, Fuzzer* fuzzer, void* files);
ORIGO_WRAP("_ZN6fuzzer6Fuzzer16MutateAndTestOneEv", void, MutateAndTest,
           Fuzzer* fuzzer);
ORIGO_WRAP(
    "_ZN6fuzzer6Fuzzer17ReportNewCoverageEPNS_9InputInfoERKSt6vectorIhSaIhEE",
    void, ReportNewInput, Fuzzer* fuzzer, void* base,
    const StockVector<uint8_t>& input);
ORIGO_WRAP(
    "_ZN6fuzzer18MutationDispatcherC1ERNS_6RandomERKNS_14FuzzingOptionsE", void,
    MakeMutator, void* mutator, std::minstd_rand* random, const void* options);

ORIGO_WRAP("_ZN6fuzzer6Fuzzer14PurgeAllocatorEv", void, PurgeAllocator,
           Fuzzer* fuzzer);

namespace {

// A shorter execution cannot have touched more than a few dozen pages.
constexpr uint64_t kCyclesToFillMemory = 100'000;

std::minstd_rand* mutator_random = nullptr;

bool MustStop() { return ProcessTables().segment.control().stop.load() != 0; }

void RunBatch(int descriptor) {
  InputFile batch(descriptor, /*sealed=*/true);
  while (const auto item = batch.Next()) {
    const uint64_t start = __builtin_readcyclecounter();
    TryInput(item->input, item->position);
    CheckInputForLeaks(item->input);
    if (__builtin_readcyclecounter() - start > kCyclesToFillMemory)
      CheckPeakMemory();
    if (MustStop()) break;
  }
}

void PrepareToFuzz(void* no_files) {
  mutator_random->seed(worker.job.seed);
  while (LearnFromCorpusLog()) {
  }
  // libFuzzer would run two inputs of its own, which may be fatal. They were
  // among the seeds.
  worker.executions = Worker::Executions::kRejected;
  StockRunSeeds(worker.fuzzer, no_files);
  // Its length limit starts at its longest input, and a worker may not live to
  // see it grow. An input with no features raises it, and is never mutated.
  worker.executions = Worker::Executions::kPretended;
  RunOne(worker.fuzzer, static_cast<uint8_t*>(MapPrivate(worker.job.length)),
         worker.job.length, false, nullptr, /*force=*/true, nullptr);
  worker.executions = Worker::Executions::kCounted;
}

[[gnu::noinline]] void DoJob(Fuzzer* fuzzer, void* no_files) {
  worker.fuzzer = fuzzer;
  HandleSupervisorSignals();
  const int batch = AwaitJob();
  if (worker.job.kind == Job::Kind::kFuzz) {
    PrepareToFuzz(no_files);
    return;
  }
  RunBatch(batch);
  FinishJob();
}

}  // namespace

void RunSeeds(Fuzzer* fuzzer, void* files) {
  if (!process_settings.supervised) {
    [[clang::musttail]] return StockRunSeeds(fuzzer, files);
  }
  DoJob(fuzzer, files);
}

void MutateAndTest(Fuzzer* fuzzer) {
  if (worker.fuzzer == nullptr) {
    [[clang::musttail]] return StockMutateAndTest(fuzzer);
  }
  if (MustStop() || worker.started >= worker.job.runs) FinishJob();
  if (LearnFromCorpusLog()) return;
  observed_slot->position.store(Slot::kMutated, std::memory_order_relaxed);
  // Each of the executions then unwinds only this far.
  const ContextScope context(ORIGO_THIS_FRAME());
  StockMutateAndTest(fuzzer);
}

// libFuzzer purges once a second when half of its memory limit is used, or when
// it has none. A worker's limit is the supervisor's, which libFuzzer never
// sees.
void PurgeAllocator(Fuzzer* fuzzer) {
  static uint32_t calls = 0;
  if (worker.fuzzer == nullptr ||
      (++calls % 64 == 0 &&
       HasUsedOver(process_settings.rss_limit_bytes / 2))) {
    StockPurgeAllocator(fuzzer);
  }
}

void ReportNewInput(Fuzzer* fuzzer, void* base,
                    const StockVector<uint8_t>& input) {
  if (worker.fuzzer != nullptr)
    ShareInput(input.items(), TakeNovelty().new_edges);
  StockReportNewInput(fuzzer, base, input);
}

void MakeMutator(void* mutator, std::minstd_rand* random, const void* options) {
  mutator_random = random;
  StockMakeMutator(mutator, random, options);
}

}  // namespace origo
