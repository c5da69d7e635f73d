// AddressSanitizer's current thread, and its stack, without a call to libc.

#include "runtime/sanitizer/asan/stock.h"
#include "runtime/sanitizer/deferring_tool.h"

namespace origo {
namespace asan {

ORIGO_WRAP("_ZN6__asan16GetCurrentThreadEv", Thread*, CurrentThread, void);
ORIGO_WRAP("_ZN6__asan28AsanThreadLocalMallocStorage10CommitBackEv", void,
           EndThread, void* storage);

namespace {

ORIGO_THREAD_LOCAL Thread* current = nullptr;
ORIGO_THREAD_LOCAL bool ended = false;

}  // namespace

Thread* Thread::Current() {
  if (current != nullptr) [[likely]] {
    return current;
  }
  Thread* thread = StockCurrentThread();
  if (!ended) current = thread;
  return thread;
}

Thread* CurrentThread() { return Thread::Current(); }

// A thread that could not be started is ended by its parent, which from then on
// asks libc again.
void EndThread(void* storage) {
  ended = true;
  current = nullptr;
  StockEndThread(storage);
}

}  // namespace asan

const size_t kContextWindow = 30;  // The default malloc_context_size.

StackBounds CurrentStackBounds() {
  return BoundsOfCurrentThread<asan::Thread>();
}

void UnwindStack(BufferedStackTrace* stack, uintptr_t pc, uintptr_t bp,
                 void* context, bool fast, uint32_t depth) {
  if (CanDefer<asan::Thread>(fast, depth)) return Defer(*stack, pc, bp, depth);
  [[clang::musttail]] return StockUnwindStack(stack, pc, bp, context, fast,
                                              depth);
}

}  // namespace origo
