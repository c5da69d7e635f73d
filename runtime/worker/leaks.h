// LeakSanitizer across a fork. Each function does nothing without it.

#ifndef ORIGO_RUNTIME_WORKER_LEAKS_H_
#define ORIGO_RUNTIME_WORKER_LEAKS_H_

#include "runtime/worker/engine.h"

extern "C" __attribute__((weak)) int __lsan_do_recoverable_leak_check();

namespace origo {

inline bool DetectsLeaks() {
  return __lsan_do_recoverable_leak_check != nullptr;
}

// What the process allocated before this call never counts as leaked, unless
// the supervisor asked for leaks at the start.
void StartWatchingForLeaks();

// libFuzzer's cheap check after one input. Exits if it finds a leak.
void CheckInputForLeaks(Bytes input);

// A pointer that the target left below this frame would hide a leak, once the
// check's own frames lie there.
void WipeDeadStack();

// The full check. Leaves what it finds in the slot.
void CheckForLeaks();

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_LEAKS_H_
