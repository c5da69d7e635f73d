#include "runtime/worker/faults.h"

#include <fcntl.h>
#include <sanitizer/common_interface_defs.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/process.h"
#include "runtime/sanitizer/stacks.h"
#include "runtime/worker/leaks.h"
#include "runtime/worker/target_call.h"
#include "runtime/worker/worker.h"

namespace origo {

ORIGO_WRAP("_ZN6fuzzer6Fuzzer15DumpCurrentUnitEPKc", void, DumpInput,
           Fuzzer* fuzzer, const char* prefix);
ORIGO_WRAP("_ZN6fuzzer6Fuzzer18StaticExitCallbackEv", void, OnExit, void);
ORIGO_WRAP("_ZN6fuzzer6Fuzzer19StaticDeathCallbackEv", void, OnDeath, void);
ORIGO_WRAP("_ZN6fuzzer6Fuzzer25StaticCrashSignalCallbackEv", void, OnSignal,
           void);
ORIGO_WRAP("_ZN6fuzzer10MallocHookEPVKvm", void, OnMalloc, const void* block,
           size_t size);
ORIGO_WRAP("_ZN6fuzzer8FreeHookEPVKv", void, OnFree, const void* block);

namespace {

constexpr std::string_view kReporter = "libFuzzer";
constexpr size_t kBytesPerMemoryCheck = 4 << 20;

// libFuzzer calls three different faults "crash".
std::string_view crash_kind = "overwrites-const-input";

size_t bytes_since_memory_check = 0;

// The third number in /proc/self/statm.
uint64_t SharedBytes() {
  std::array<char, 256> text{};
  const int64_t file = syscall(SYS_open, "/proc/self/statm", O_RDONLY);
  syscall(SYS_read, file, text.data(), text.size() - 1);
  syscall(SYS_close, file);
  uint64_t pages = 0;
  const char* next = text.data();
  for (int field = 0; field < 3; ++field) {
    next = std::from_chars(next, &text.back(), pages).ptr + 1;
  }
  return pages * kPageBytes;
}

bool OverMemoryLimit() {
  const uint64_t limit = process_settings.rss_limit_bytes;
  return limit != 0 && HasUsedOver(limit);
}

[[noreturn]] void ReportOutOfMemory(bool at_allocation) {
  WriteError("ERROR: libFuzzer: out-of-memory (over --rss-limit-mb)\n");
  ForgetPrintedStacks();
  if (at_allocation) __sanitizer_print_stack_trace();
  ObservePrintedReport(kReporter, "out-of-memory");
  _exit(1);
}

// A loop may call many functions. Its shallowest stacks show which function
// never returns, whatever it was doing when the time ran out.
void Sample(int /*signal*/) {
  constexpr int kSamples = 300;
  static int taken = 0;
  static size_t shallowest = kMaxFrames;
  if (++taken > kSamples) _exit(1);
  __sanitizer_print_stack_trace();
  const StackId stack = PrintedStacks().front();
  const size_t depth = GetStack(stack).addresses.size();
  const Observations& seen = observed_slot->observations;
  const auto noted = std::span(seen.items)
                         .first(std::min(seen.count, Observations::kCapacity));
  if (depth <= shallowest &&
      std::ranges::find(noted, stack, &Observation::use) == noted.end()) {
    shallowest = depth;
    Observe(Event::kSample, kReporter, "", stack);
  }
}

void Handle(int signal, void (*handler)(int)) {
  // Static, because an interceptor checks that it is initialised.
  static struct sigaction action;
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

void ReportTimeout(int /*signal*/) {
  if (observed_slot == nullptr || observed_slot->running.load() == 0) return;
  WriteError("ERROR: libFuzzer: timeout (over --timeout)\n");
  __sanitizer_print_stack_trace();
  ObservePrintedReport(kReporter, "timeout");
  worker.timed_out = true;
  process_settings.print_reports = false;
  Handle(SIGALRM, Sample);
  constexpr itimerval kInterval{{0, 300}, {0, 300}};
  syscall(SYS_setitimer, ITIMER_REAL, &kInterval, nullptr);
}

}  // namespace

void HandleSupervisorSignals() {
  Handle(kTimeoutSignal, ReportTimeout);
  Handle(kMemorySignal, [](int) { ReportOutOfMemory(false); });
}

bool HasUsedOver(uint64_t bytes) {
  rusage usage;
  if (syscall(SYS_getrusage, RUSAGE_SELF, &usage) != 0) return false;
  const auto peak = static_cast<uint64_t>(usage.ru_maxrss) << 10;
  return peak > bytes && peak > bytes + SharedBytes();
}

void CheckPeakMemory() {
  if (OverMemoryLimit()) ReportOutOfMemory(false);
}

// The supervisor saves inputs. By now libFuzzer has printed any stack.
void DumpInput(Fuzzer* fuzzer, const char* prefix) {
  if (worker.fuzzer == nullptr) return StockDumpInput(fuzzer, prefix);
  const std::string_view kind = prefix;
  if (observed_slot == nullptr || kind == "leak-") return;
  ObservePrintedReport(kReporter,
                       kind == "oom-" ? "out-of-memory" : crash_kind);
}

void OnExit() {
  crash_kind = "exit";
  [[clang::musttail]] return StockOnExit();
}

void OnSignal() {
  crash_kind = "deadly-signal";
  [[clang::musttail]] return StockOnSignal();
}

// A sanitizer has reported already.
void OnDeath() {
  if (worker.fuzzer == nullptr) StockOnDeath();
}

// libFuzzer's own hooks count blocks, and refuse one over -malloc_limit_mb.
void OnMalloc(const void* block, size_t size) {
  bytes_since_memory_check += size;
  const bool large = size >= (1 << 20);
  if (large || !CallsTargetDirectly()) StockOnMalloc(block, size);
  if (DetectsLeaks()) CountBlocks(1);
  if (bytes_since_memory_check < kBytesPerMemoryCheck) [[likely]] {
    return;
  }
  bytes_since_memory_check = 0;
  if (observed_slot != nullptr && OverMemoryLimit()) ReportOutOfMemory(true);
}

void OnFree(const void* block) {
  if (!CallsTargetDirectly()) StockOnFree(block);
  if (DetectsLeaks()) CountBlocks(-1);
}

}  // namespace origo
