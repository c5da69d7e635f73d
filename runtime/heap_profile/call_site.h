// Finds the stack of an allocation without unwinding.

#ifndef ORIGO_RUNTIME_HEAP_PROFILE_CALL_SITE_H_
#define ORIGO_RUNTIME_HEAP_PROFILE_CALL_SITE_H_

#include <array>

#include "runtime/sanitizer/cached_depots.h"

// See runtime/cache/profiling.h.
extern "C" ORIGO_EXPORT ORIGO_THREAD_LOCAL
    std::array<origo::FrameRecord, origo::kContextEntries>
        __origo_last_calls;

namespace origo {

// Starts at the call that the innermost instrumented function is making.
// StackId::kEmpty if none is running, as when libFuzzer copies an input.
[[gnu::always_inline]] inline StackId CurrentCallSite() {
  const FrameRecord call =
      __origo_last_calls[__origo_ring.top / sizeof(ContextEntry)];
  if (call.parent == nullptr ||
      !RingEndsAtCallerOf(&call, ModuleAt(call.return_address).bias)) {
    return StackId::kEmpty;
  }
  return StackAt({call.return_address, &call, kMaxContextWindow, 0});
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_HEAP_PROFILE_CALL_SITE_H_
