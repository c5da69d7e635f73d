// Where origins start, apart from malloc and free: stack variables, destructors
// and the program's own requests.

#include "runtime/depot/origin.h"
#include "runtime/sanitizer/msan/shadow.h"
#include "runtime/sanitizer/msan/state.h"
#include "runtime/sanitizer/stack_trace.h"

namespace origo::msan {

void PoisonAt(void* memory, size_t size, const StackTrace* stack)
    ORIGO_SYMBOL("_ZN6__msan12PoisonMemoryEPKvmPN11__sanitizer10StackTraceE");

void FillOrigin(const void* memory, size_t size, OriginId origin)
    ORIGO_SYMBOL("_ZN6__msan9SetOriginEPKvmj");

const char* DescribeVariable(uint32_t id, uintptr_t* pc)
    ORIGO_SYMBOL("_ZN6__msan19GetStackOriginDescrEjPm");

ORIGO_WRAP("__sanitizer_dtor_callback_fields", ORIGO_EXPORT void, DestroyFields,
           void* memory, size_t size);

namespace {

[[gnu::noinline]] OriginId FirstUse(void* memory, size_t size, OriginId* known,
                                    const char* name, uintptr_t pc) {
  NameDepot& names = ProcessTables().names;
  const VariableId variable = names.PutVariable(
      {FrameAt(pc), name == nullptr ? NameId::kNone : names.PutName(name)});
  if (variable == VariableId::kNone) {
    WarnThatDepotIsFull();
    return HeapOrigin(StackDepot::kUnknown);
  }
  const OriginId origin = VariableOrigin(variable);
  if (process_settings.fill) {
    // Leaving `known` at zero brings every later use back here.
    real_memset(memory, process_settings.fill_byte, size);
  } else {
    *known = origin;
  }
  return origin;
}

[[gnu::always_inline]] inline void StartVariable(void* memory, size_t size,
                                                 OriginId* known,
                                                 const char* name, void* pc) {
  OriginId origin = *known;
  if (origin == OriginId::kNone) [[unlikely]] {
    origin = FirstUse(memory, size, known, name, Address(pc));
  }
  SetOrigin(memory, size, origin);
}

}  // namespace

void PoisonAt(void* memory, size_t size, const StackTrace* stack) {
  if (process_settings.fill && stack->tag == StackTrace::kAllocation) {
    real_memset(memory, process_settings.fill_byte, size);
  }
  if (origin_level == 0 || this_thread.signal_depth != 0) {
    Fill(ShadowOf(memory), size, ~0U);
    return;
  }
  Poison(memory, size, HeapOrigin(StackIdOf(*stack, stack->tag)));
}

void DestroyFields(void* memory, size_t size) {
  if (!this_thread.usual || !flags.poison_in_dtor ||
      this_thread.signal_depth != 0) {
    [[clang::musttail]] return StockDestroyFields(memory, size);
  }
  const Site site =
      SiteIn(DestroyFields, ORIGO_THIS_FRAME(), StackTrace::kFields);
  Poison(memory, size, HeapOrigin(StackAt(site)));
}

void FillOrigin(const void* memory, size_t size, OriginId origin) {
  SetOrigin(memory, size, origin);
}

const char* DescribeVariable(uint32_t id, uintptr_t* pc) {
  const NameDepot& names = ProcessTables().names;
  const Variable variable =
      names.GetVariable(VariableId{id}).value_or(Variable{});
  if (pc != nullptr) *pc = AddressOf(variable.frame);
  return variable.name == NameId::kNone ? nullptr
                                        : names.GetName(variable.name).data();
}

extern "C" {

ORIGO_EXPORT void __msan_set_alloca_origin_with_descr(void* memory, size_t size,
                                                      OriginId* known,
                                                      const char* name) {
  StartVariable(memory, size, known, name, __builtin_return_address(0));
}

ORIGO_EXPORT void __msan_set_alloca_origin_no_descr(void* memory, size_t size,
                                                    OriginId* known) {
  StartVariable(memory, size, known, nullptr, __builtin_return_address(0));
}

}  // extern "C"

}  // namespace origo::msan
