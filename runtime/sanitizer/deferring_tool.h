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

// If not, UnwindStack must tail-call the original: one more frame of its own
// would cost a deep stack its last one.
template <typename Thread>
bool CanDefer(bool fast, uint32_t depth) {
  return fast && depth <= kContextWindow && Thread::Current() != nullptr;
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_DEFERRING_TOOL_H_
