#include "runtime/worker/tracing.h"

#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/process.h"
#include "runtime/worker/engine.h"

extern "C" __attribute__((weak)) size_t LLVMFuzzerCustomMutator(uint8_t* data,
                                                                size_t size,
                                                                size_t max_size,
                                                                unsigned seed);

namespace origo {

ORIGO_WRAP("_ZN6fuzzer18MutationDispatcher6MutateEPhmm", size_t, Mutate,
           void* mutator, uint8_t* data, size_t size, size_t max_size);
ORIGO_WRAP("_ZN6fuzzer18MutationDispatcher22Mutate_AddWordFromTORCEPhmm",
           size_t, MutateFromOperands, void* mutator, uint8_t* data,
           size_t size, size_t max_size);
ORIGO_WRAP("_ZN6fuzzer7TracePC17AddValueForMemcmpEPvPKvS3_mb", void,
           TraceStrings, Tracer* self, void* pc, const void* left,
           const void* right, size_t size, bool stop_at_zero);

namespace {

bool declined = false;  // The next execution is to be traced.
bool owed = false;      // The next mutation is to use the operands.

}  // namespace

void ChooseTracing(bool may_skip) {
  if (!process_settings.shortcuts) return;
  owed = std::exchange(declined, false);
  // A custom mutator may call libFuzzer's at any time.
  const bool wanted = owed || !may_skip || LLVMFuzzerCustomMutator != nullptr;
  __origo_tracing = wanted ? Tracing::kOperands : Tracing::kNone;
}

size_t MutateFromOperands(void* mutator, uint8_t* data, size_t size,
                          size_t max_size) {
  if (__origo_tracing != Tracing::kNone) {
    return StockMutateFromOperands(mutator, data, size, max_size);
  }
  declined = true;
  return 0;
}

size_t Mutate(void* mutator, uint8_t* data, size_t size, size_t max_size) {
  if (std::exchange(owed, false)) {
    const size_t result =
        StockMutateFromOperands(mutator, data, size, max_size);
    if (result != 0 && result <= max_size) return result;
  }
  [[clang::musttail]] return StockMutate(mutator, data, size, max_size);
}

// libFuzzer's hooks also fill a value profile, which nobody reads at this
// level.
#define ORIGO_DEFINE_HOOK(symbol, Name, T, table)                              \
  ORIGO_WRAP("__sanitizer_cov_trace_" symbol, ORIGO_EXPORT void, Name, T left, \
             T right);                                                         \
  void Name(T left, T right) {                                                 \
    if (__origo_tracing == Tracing::kAll) {                                    \
      [[clang::musttail]] return Stock##Name(left, right);                     \
    }                                                                          \
    tracer.table[(left ^ right) % tracer.table.size()] = {left, right};        \
  }

ORIGO_DEFINE_HOOK("cmp4", Trace4, uint32_t, operands4)
ORIGO_DEFINE_HOOK("const_cmp4", TraceConstant4, uint32_t, operands4)
ORIGO_DEFINE_HOOK("cmp8", Trace8, uint64_t, operands8)
ORIGO_DEFINE_HOOK("const_cmp8", TraceConstant8, uint64_t, operands8)

void TraceStrings(Tracer* self, void* pc, const void* left, const void* right,
                  size_t size, bool stop_at_zero) {
  if (__origo_tracing == Tracing::kNone) return;
  StockTraceStrings(self, pc, left, right, size, stop_at_zero);
}

}  // namespace origo
