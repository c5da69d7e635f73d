// Calls the target as libFuzzer does, without the work that only its rarer
// flags need: two clock readings, a value profile to clear, and atomic counts.

#ifndef ORIGO_RUNTIME_WORKER_TARGET_CALL_H_
#define ORIGO_RUNTIME_WORKER_TARGET_CALL_H_

#include "runtime/sanitizer/process.h"
#include "runtime/worker/engine.h"

namespace origo {

// A profile shows libFuzzer's own copy of the input.
inline bool CallsTargetDirectly() {
  return process_settings.IsQuick() && ProcessTables().ledgers.empty();
}

// False if the target returned -1.
bool CallTarget(Fuzzer& fuzzer, Bytes input);

// Adds to the number of live blocks, from any thread. An input that raises it
// may have leaked.
void CountBlocks(int change);

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_TARGET_CALL_H_
