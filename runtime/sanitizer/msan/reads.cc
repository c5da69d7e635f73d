// What happens at an uninitialised read. A program that runs by itself reports
// it as MemorySanitizer does. A worker notes it by its IDs, and goes on.

#include <sanitizer/msan_interface.h>

#include <algorithm>
#include <atomic>

#include "runtime/sanitizer/msan/shadow.h"
#include "runtime/sanitizer/msan/state.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/report_hooks.h"

// The bounds of kRuntimeSection.
extern const char runtime_begin[] ORIGO_SYMBOL("_origo_runtime_begin");
extern const char runtime_end[] ORIGO_SYMBOL("_origo_runtime_end");

namespace origo {
namespace msan {

ORIGO_WRAP("_ZN6__msan22PrintWarningWithOriginEmmj", void, ReportRead,
           uintptr_t pc, const FrameRecord* frame, OriginId origin);
ORIGO_WRAP("_ZN6__msan27ReportUMRInsideAddressRangeEPKcPKvmm", void,
           ReportRange, const char* function, const void* start, size_t size,
           size_t offset);

namespace {

// Leaves room in the slot for whatever ends the execution.
constexpr uint32_t kMaxReads = Observations::kCapacity - 64;
// Reads of an origin that was read before are only listed.
constexpr size_t kMaxUsesOfOneOrigin = 16;
// After this many, workers stop counting a read that follows another.
constexpr uint32_t kMaxSightings = 1 << 14;

struct Read {
  uintptr_t pc;
  OriginId root;
  uint64_t key;
};

// One for each observation of this execution, and as many as the slot has.
std::array<Read, Observations::kCapacity> reads;
std::atomic_flag reads_lock;
ORIGO_THREAD_LOCAL bool holding_lock = false;

// What an interceptor said of the read that is about to be reported.
struct Range {
  const char* function;
  const void* start;
  size_t size;
  size_t offset;
};
ORIGO_THREAD_LOCAL Range range{};

// Counts a sighting, and says whether the supervisor should hear of it.
bool IsNews(uint64_t key, bool judged_once) {
  const Cache& known = ProcessTables().known_reads;
  const uint32_t count = known.Find(key) + 1;
  if (count > (judged_once ? 1 : kMaxSightings)) return false;
  known.Insert(key, count);
  return IsWorthJudging(count);
}

StackId StackOfUse(uintptr_t pc, const FrameRecord* frame) {
  if (pc < Address(runtime_begin) || pc >= Address(runtime_end)) {
    return StackAt({pc, frame, kWindow, 0});
  }
  // An interceptor may keep no frame pointer, and so hide its caller.
  BufferedStackTrace stack;
  StockUnwindStack(&stack, pc, Address(frame), nullptr, /*fast=*/false,
                   kWindow);
  return PutStack(stack.addresses(), 0);
}

void NoteRead(uintptr_t pc, const FrameRecord* frame, OriginId origin) {
  Observations& observations = observed_slot->observations;
  const uint32_t count = observations.count;
  const OriginId root = ProcessTables().origins.Root(origin);
  const Read* first = nullptr;
  size_t uses_of_origin = 0;
  for (uint32_t i = 0; i < std::min(count, kMaxReads); ++i) {
    if (observations.items[i].event != Event::kRead) continue;
    if (first == nullptr) first = &reads[i];
    if (reads[i].root != root) continue;
    if (reads[i].pc == pc) return;
    ++uses_of_origin;
  }
  if (count >= kMaxReads || uses_of_origin >= kMaxUsesOfOneOrigin) return;

  const StackId use = StackOfUse(pc, frame);
  if (process_settings.print_reports) {
    NameLoadedModules();  // One of them may lack MemorySanitizer.
    const UnobservedScope only_print;
    if (range.function != nullptr) {
      StockReportRange(range.function, range.start, range.size, range.offset);
    }
    StockReportRead(pc, frame, origin);
  }
  const uint64_t key = Combine(HashOf({use, root}), first ? first->key : 0);
  reads[count] = {pc, root, key};
  Observe(Event::kRead, kSanitizerName, "use-of-uninitialized-value", use,
          origin);
  // Noted in the slot first: if the process dies now, the supervisor looks.
  if (IsNews(key, first == nullptr || uses_of_origin != 0) ||
      ProcessTables().budget.full() || process_settings.print_reports) {
    observations.news = 1;
  }
}

}  // namespace

void ReportRange(const char* function, const void* start, size_t size,
                 size_t offset) {
  if (observed_slot == nullptr) {
    StockReportRange(function, start, size, offset);
  } else {
    range = {function, start, size, offset};
  }
}

void ReportRead(uintptr_t pc, const FrameRecord* frame, OriginId origin) {
  if (observed_slot == nullptr) {
    [[clang::musttail]] return StockReportRead(pc, frame, origin);
  }
  // A signal handler cannot wait for the code that it interrupted.
  if (flags.report_umrs && !holding_lock) {
    holding_lock = true;
    while (reads_lock.test_and_set(std::memory_order_acquire)) {
    }
    NoteRead(pc, frame, origin);
    reads_lock.clear(std::memory_order_release);
    holding_lock = false;
  }
  range = {};
}

void Die() ORIGO_SYMBOL("_ZN11__sanitizer3DieEv");
void Print(const char* format, ...)
    ORIGO_SYMBOL("_ZN11__sanitizer6PrintfEPKcz");
void PrintStatistics() ORIGO_SYMBOL("_ZN6__msan11ReportStatsEv");

// Called by code that was built without -fsanitize-recover=memory.
extern "C" ORIGO_EXPORT __attribute__((preserve_most)) void __origo_read(
    OriginId origin) {
  const FrameRecord* frame = ORIGO_THIS_FRAME();
  ReportRead(frame->return_address, frame, origin);
  if (observed_slot != nullptr) return;
  if (flags.print_stats) PrintStatistics();
  Print("Exiting\n");
  Die();
}

}  // namespace msan

constinit const std::string_view kSanitizerName = "memory";

void PrepareSanitizerForWorker() { __msan_set_keep_going(1); }

}  // namespace origo
