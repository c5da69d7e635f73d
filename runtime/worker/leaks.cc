#include "runtime/worker/leaks.h"

#include <array>
#include <cstring>

#include "runtime/sanitizer/process.h"
#include "runtime/worker/worker.h"

extern "C" {
__attribute__((weak)) void __lsan_disable();
__attribute__((weak)) void __lsan_enable();
}

namespace origo {

ORIGO_WRAP("_ZN6fuzzer6Fuzzer23TryDetectingAMemoryLeakEPKhmb", void,
           TryDetectingLeak, Fuzzer* fuzzer, const uint8_t* data, size_t size,
           bool in_seeds);

namespace {

bool IgnoresStart() {
  return DetectsLeaks() && process_settings.supervised &&
         !process_settings.start_leaks;
}

// Earlier than the target's constructors.
__attribute__((constructor(101))) void IgnoreAllocations() {
  ProcessTables();
  if (IgnoresStart()) __lsan_disable();
}

}  // namespace

void StartWatchingForLeaks() {
  if (IgnoresStart()) __lsan_enable();
}

void TryDetectingLeak(Fuzzer* fuzzer, const uint8_t* data, size_t size,
                      bool in_seeds) {
  if (worker.fuzzer == nullptr) {
    [[clang::musttail]] return StockTryDetectingLeak(fuzzer, data, size,
                                                     in_seeds);
  }
  if (!process_settings.leaks || !DetectsLeaks()) return;
  worker.executions = Worker::Executions::kUncounted;
  StockTryDetectingLeak(fuzzer, data, size, in_seeds);
  worker.executions = Worker::Executions::kCounted;
}

void CheckInputForLeaks(Bytes input) {
  TryDetectingLeak(worker.fuzzer, input.data(), input.size(), true);
}

[[gnu::noinline]] void WipeDeadStack() {
  std::array<char, 32 << 10> dead;
  explicit_bzero(dead.data(), dead.size());
}

void CheckForLeaks() {
  if (process_settings.leaks && DetectsLeaks()) {
    WipeDeadStack();
    __lsan_do_recoverable_leak_check();
  }
}

}  // namespace origo
