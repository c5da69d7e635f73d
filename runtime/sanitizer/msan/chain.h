// Adds links to origin chains.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_CHAIN_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_CHAIN_H_

#include "runtime/sanitizer/stack_trace.h"
#include "runtime/segment/ids.h"

namespace origo::msan {

// The stack at which MemorySanitizer would record a store.
void CaptureStoreStack(BufferedStackTrace& stack, uintptr_t pc,
                       const FrameRecord* frame);

// `previous`, copied at `stack`; `previous` itself if its chain cannot grow.
OriginId Chain(OriginId previous, const StackTrace* stack)
    ORIGO_SYMBOL("_ZN6__msan11ChainOriginEjPN11__sanitizer10StackTraceE");

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_CHAIN_H_
