#include "runtime/sanitizer/msan/state.h"

#include "runtime/sanitizer/deferring_tool.h"
#include "runtime/sanitizer/msan/block_cache.h"
#include "runtime/sanitizer/stock_flags.h"

extern "C" int __msan_get_track_origins();

namespace origo {
namespace msan {

int origin_level = 0;
bool unwinds_fast = false;
ORIGO_THREAD_LOCAL ThreadState this_thread{};

bool LimitsEdgesPerStack() {
  constexpr int kDefaultLimit = 20000;
  const int limit = flags.origin_history_per_stack_limit;
  return limit > 0 && limit != kDefaultLimit && !process_settings.supervised;
}

// Each thread starts and ends its allocator cache; the first thread does so
// after the flags are parsed.
ORIGO_WRAP("_ZN6__msan28MsanThreadLocalMallocStorage4InitEv", void, StartThread,
           void* storage);
ORIGO_WRAP("_ZN6__msan28MsanThreadLocalMallocStorage10CommitBackEv", void,
           EndThread, void* storage);

void StartThread(void* storage) {
  StockStartThread(storage);
  origin_level = __msan_get_track_origins();
  unwinds_fast = StockFlag<bool>("fast_unwind_on_malloc");
  this_thread.usual = origin_level == 2 && unwinds_fast &&
                      !StockFlag<bool>("strict_string_checks") &&
                      StockFlag<int>("malloc_context_size") == kWindow &&
                      flags.store_context_size == kWindow &&
                      !flags.poison_heap_with_zeroes && !LimitsEdgesPerStack();
}

void EndThread(void* storage) {
  this_thread.usual = false;
  ReleaseCachedBlocks();
  FlushCacheCounts();
  StockEndThread(storage);
}

// MemorySanitizer brackets each signal handler with these two.
ORIGO_WRAP("_ZN6__msan28ScopedThreadLocalStateBackup6BackupEv", void,
           EnterSignalHandler, void* backup);
ORIGO_WRAP("_ZN6__msan28ScopedThreadLocalStateBackup7RestoreEv", void,
           LeaveSignalHandler, void* backup);

void EnterSignalHandler(void* backup) {
  ++this_thread.signal_depth;
  StockEnterSignalHandler(backup);
}

void LeaveSignalHandler(void* backup) {
  StockLeaveSignalHandler(backup);
  --this_thread.signal_depth;
}

}  // namespace msan

const size_t kContextWindow = msan::kWindow;

StackBounds CurrentStackBounds() {
  return BoundsOfCurrentThread<msan::Thread>();
}

void UnwindStack(BufferedStackTrace* stack, uintptr_t pc, uintptr_t bp,
                 void* context, bool fast, uint32_t depth) {
  if ((msan::this_thread.usual && fast && depth == msan::kWindow) ||
      CanDefer<msan::Thread>(fast, depth)) {
    return Defer(*stack, pc, bp, depth);
  }
  [[clang::musttail]] return StockUnwindStack(stack, pc, bp, context, fast,
                                              depth);
}

}  // namespace origo
