#include "runtime/worker/target_call.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>

#include "runtime/worker/coverage.h"

extern "C" {
__attribute__((weak)) void __msan_unpoison_param(size_t count);
__attribute__((weak)) void __msan_scoped_enable_interceptor_checks();
__attribute__((weak)) void __msan_scoped_disable_interceptor_checks();
}

namespace origo {

extern bool in_target ORIGO_SYMBOL("_ZN6fuzzer19RunningUserCallbackE");
[[noreturn]] void ReportWriteToInput(Fuzzer& self)
    ORIGO_SYMBOL("_ZN6fuzzer6Fuzzer22CrashOnOverwrittenDataEv");

namespace {

// Only the other threads pay for an atomic addition.
ORIGO_THREAD_LOCAL bool calls_target = false;
int64_t own_blocks = 0;
std::atomic<int64_t> other_blocks = 0;

int64_t LiveBlocks() {
  return own_blocks + other_blocks.load(std::memory_order_relaxed);
}

// Like libFuzzer, looks only at the two ends of a longer input.
bool IsUnchanged(const uint8_t* copy, Bytes input) {
  constexpr size_t kEnd = 32;
  if (input.size() < kEnd) return std::equal(input.begin(), input.end(), copy);
  const size_t last = input.size() - kEnd;
  return std::memcmp(copy, input.data(), kEnd) == 0 &&
         std::memcmp(copy + last, &input[last], kEnd) == 0;
}

}  // namespace

bool CallTarget(Fuzzer& fuzzer, Bytes input) {
  ++fuzzer.executions;
  calls_target = true;
  // A block of its own, so that a sanitizer sees any access beyond it.
  auto* copy = static_cast<uint8_t*>(std::malloc(input.size()));
  std::memcpy(copy, input.data(), input.size());
  ClearCounters();
  const bool under_msan = __msan_unpoison != nullptr;
  if (under_msan) {
    __msan_unpoison(copy, input.size());
    __msan_unpoison_param(2);
    __msan_scoped_enable_interceptor_checks();
  }
  const int64_t blocks = LiveBlocks();
  in_target = true;
  const int result = fuzzer.target(copy, input.size());
  in_target = false;
  fuzzer.may_have_leaked = LiveBlocks() > blocks;
  if (under_msan) __msan_scoped_disable_interceptor_checks();
  if (!IsUnchanged(copy, input)) ReportWriteToInput(fuzzer);
  std::free(copy);
  return result == 0;
}

void CountBlocks(int change) {
  if (calls_target) {
    own_blocks += change;
  } else {
    other_blocks.fetch_add(change, std::memory_order_relaxed);
  }
}

}  // namespace origo
