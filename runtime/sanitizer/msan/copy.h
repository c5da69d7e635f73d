#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_COPY_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_COPY_H_

#include <cstddef>

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/stack_trace.h"

namespace origo::msan {

// Gives `to` the shadow of `from`, and its origins with a link at `stack`.
void MoveShadow(const void* to, const void* from, size_t size,
                const StackTrace* stack)
    ORIGO_SYMBOL(
        "_ZN6__msan19MoveShadowAndOriginEPKvS1_mPN11__sanitizer10StackTraceE");

// The same, and the bytes themselves.
void CopyMemory(void* to, const void* from, size_t size,
                const StackTrace* stack)
    ORIGO_SYMBOL("_ZN6__msan10CopyMemoryEPvPKvmPN11__sanitizer10StackTraceE");

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_COPY_H_
