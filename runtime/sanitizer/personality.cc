// The C++ personality routine searches a function's table of calls from its
// start, for each frame, in both phases of each throw. Fuzzed parsers throw on
// most inputs, and most frames catch nothing. The answer for those is cached.

#include <unwind.h>

#include <array>
#include <atomic>

#include "runtime/cache/cache.h"
#include "runtime/depot/byte_reader.h"
#include "runtime/depot/hash.h"
#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/modules.h"

extern "C" _Unwind_Reason_Code __gxx_personality_v0(
    int version, _Unwind_Action actions, _Unwind_Exception_Class type,
    _Unwind_Exception* exception, _Unwind_Context* context);

namespace origo {
namespace {

// What a frame does with an exception from one call.
constexpr uint32_t kUndecided = 1;  // It may catch it, or terminate.
constexpr uint32_t kPasses = 2;     // Plus the offset of any clean-up code.

constexpr uint8_t kOmitted = 0xff;
constexpr uint8_t kUleb128 = 0x01;
constexpr size_t kMaxHeaderBytes = 32;

std::array<CacheSlot, 1024> slots;

// `table` is in the Itanium ABI's format, and `call` an offset in its function.
uint32_t SearchCalls(const uint8_t* table, uintptr_t call) {
  ByteReader header({table, kMaxHeaderBytes});
  if (header.Byte() != kOmitted) return kUndecided;  // A base for landing pads.
  if (header.Byte() != kOmitted) header.Number();    // Where the types are.
  if (header.Byte() != kUleb128) return kUndecided;
  const uint64_t size = header.Number();
  for (ByteReader calls({header.rest().data(), size}); !calls.rest().empty();) {
    const uint64_t start = calls.Number();
    const uint64_t length = calls.Number();
    const uint64_t landing_pad = calls.Number();
    const uint64_t action = calls.Number();
    if (call - start < length) {
      return action == 0 ? kPasses + landing_pad : kUndecided;
    }
  }
  return kUndecided;
}

uint32_t Response(_Unwind_Context* context) {
  const auto* table =
      static_cast<const uint8_t*>(_Unwind_GetLanguageSpecificData(context));
  if (table == nullptr) return kPasses;
  int exact = 0;
  const uintptr_t next = _Unwind_GetIPInfo(context, &exact);
  const uintptr_t call = exact != 0 ? next : next - 1;
  // A library may be closed, and another version of it opened.
  if (!internal::executable.Holds(call)) {
    return SearchCalls(table, call - _Unwind_GetRegionStart(context));
  }
  const Cache cache(slots);
  uint32_t response = cache.Find(Mix(call));
  if (response == Cache::kMiss) {
    response = SearchCalls(table, call - _Unwind_GetRegionStart(context));
    cache.Insert(Mix(call), response);
  }
  return response;
}

// With -static-libgcc, the program has an unwinder of its own beside the one
// that throws. It cannot set a register before it has walked a frame.
void PrepareUnwinder() {
  static std::atomic<bool> prepared = false;
  if (prepared) return;
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; },
                    nullptr);
  prepared = true;
}

}  // namespace

// The pass makes this the personality of instrumented functions.
extern "C" ORIGO_EXPORT _Unwind_Reason_Code __origo_personality(
    int version, _Unwind_Action actions, _Unwind_Exception_Class type,
    _Unwind_Exception* exception, _Unwind_Context* context) {
  const uint32_t response =
      (actions & _UA_HANDLER_FRAME) != 0 ? kUndecided : Response(context);
  if (response == kUndecided) {
    [[clang::musttail]] return __gxx_personality_v0(version, actions, type,
                                                    exception, context);
  }
  if (response == kPasses || (actions & _UA_SEARCH_PHASE) != 0) {
    return _URC_CONTINUE_UNWIND;
  }
  PrepareUnwinder();
  _Unwind_SetGR(context, __builtin_eh_return_data_regno(0),
                reinterpret_cast<uintptr_t>(exception));
  _Unwind_SetGR(context, __builtin_eh_return_data_regno(1), 0);
  _Unwind_SetIP(context, _Unwind_GetRegionStart(context) + response - kPasses);
  return _URC_INSTALL_CONTEXT;
}

}  // namespace origo
