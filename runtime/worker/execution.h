// What a worker does around each execution of the target.

#ifndef ORIGO_RUNTIME_WORKER_EXECUTION_H_
#define ORIGO_RUNTIME_WORKER_EXECUTION_H_

#include "runtime/worker/engine.h"

namespace origo {

// Executes an input that was not made by mutation; `position` is as in Slot.
// True if libFuzzer's corpus took it.
bool RunInput(Bytes input, uint32_t position);

// Tells the supervisor of an input that the corpus has just taken.
void ShareInput(Bytes input);

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_EXECUTION_H_
