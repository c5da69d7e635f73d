// What MemorySanitizer and AddressSanitizer share in using the caches. Each
// names a Thread class with Current(), bottom() and top().

#ifndef ORIGO_RUNTIME_SANITIZER_DEFERRING_TOOL_H_
#define ORIGO_RUNTIME_SANITIZER_DEFERRING_TOOL_H_

#include "runtime/sanitizer/stack_trace.h"

namespace origo {

template <typename Thread>
StackBounds BoundsOfCurrentThread() {
  Thread* thread = Thread::Current();
  if (thread == nullptr) return {};
  return {thread->bottom(), thread->top()};
}

template <typename Thread, size_t kWindow>
[[gnu::always_inline]] inline void DeferOrUnwind(BufferedStackTrace* stack,
                                                 uintptr_t pc, uintptr_t bp,
                                                 void* context, bool fast,
                                                 uint32_t depth) {
  if (fast && depth <= kWindow && Thread::Current() != nullptr) [[likely]] {
    Defer(*stack, pc, bp, depth);
  } else {
    StockUnwindStack(stack, pc, bp, context, fast, depth);
  }
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_DEFERRING_TOOL_H_
