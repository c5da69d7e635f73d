// What the hot paths need to know before they can take a short cut.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_STATE_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_STATE_H_

#include "runtime/sanitizer/cached_depots.h"
#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/msan/stock.h"

namespace origo::msan {

// 0 for no origins, 1 for origins, 2 for chains.
extern int origin_level;

// The option fast_unwind_on_malloc.
extern bool unwinds_fast;

struct ThreadState {
  // MemorySanitizer knows this thread, and its flags are the usual ones: stacks
  // can be deferred, and chains are limited by their depth alone.
  bool usual;
  int signal_depth;
};

extern ORIGO_THREAD_LOCAL ThreadState this_thread;

// The stack of a call to `function`, whose frame is `frame`, in a usual thread.
inline Site SiteIn(auto* function, const FrameRecord* frame, uint8_t tag = 0) {
  const uintptr_t pc = reinterpret_cast<uintptr_t>(function) + 1;
  const uintptr_t caller = frame->return_address;
  __builtin_assume(pc != caller);
  return {pc, frame, kWindow, tag};
}

// Whether the user asked for a limit on the edges that start at one stack. The
// default limit is ignored: a shared depot would reach it too soon.
bool LimitsEdgesPerStack();

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_STATE_H_
