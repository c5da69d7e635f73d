// What a worker does around each execution of the target.

#ifndef ORIGO_RUNTIME_WORKER_EXECUTION_H_
#define ORIGO_RUNTIME_WORKER_EXECUTION_H_

#include <cstdint>
#include <span>

#include "runtime/segment/ids.h"
#include "runtime/worker/engine.h"

namespace origo {

// Each executes an input that was not made by mutation; `position` is as in
// Slot. The first offers it to libFuzzer's corpus, and is true if that took it.
// The second shares it if it adds a feature.
bool LearnInput(Bytes input, uint32_t position);
void TryInput(Bytes input, uint32_t position);

// Tells the supervisor of an input that adds a feature, and of its new edges.
void ShareInput(Bytes input, std::span<const Frame> edges);

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_EXECUTION_H_
