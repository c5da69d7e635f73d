// AddressSanitizer on the shared depot.

#include <sanitizer/asan_interface.h>

#include <string_view>

#include "runtime/depot/origin.h"
#include "runtime/sanitizer/deferring_tool.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/report_hooks.h"

namespace origo {

struct AsanThread {
  static AsanThread* Current() ORIGO_SYMBOL("_ZN6__asan16GetCurrentThreadEv");
  uintptr_t bottom() ORIGO_SYMBOL("_ZN6__asan10AsanThread12stack_bottomEv");
  uintptr_t top() ORIGO_SYMBOL("_ZN6__asan10AsanThread9stack_topEv");
};

namespace {

constexpr size_t kNotFound = std::string_view::npos;

// The last text in single quotes that ends before `end`.
std::string_view QuotedBefore(std::string_view report, size_t end) {
  const size_t close = report.rfind('\'', end);
  if (close == kNotFound || close == 0) return "";
  const size_t open = report.rfind('\'', close - 1) + 1;
  return {report.data() + open, close - open};
}

OriginId NamedOrigin(Frame frame, std::string_view name) {
  NameDepot& names = ProcessTables().names;
  return VariableOrigin(names.PutVariable({frame, names.PutName(name)}));
}

// Says where the memory of the last report came from. The report's words tell
// what the stacks after the first one are.
void AddOrigin(const char* text) {
  const std::string_view report = text;
  const auto& [observation, stacks] = last_report;
  if (observation == nullptr) return;
  if (report.find("\nfreed by thread") != kNotFound) {
    observation->freed = stacks[1];
    observation->origin = HeapOrigin(stacks[2]);
  } else if (report.find("\nallocated by thread") != kNotFound) {
    observation->origin = HeapOrigin(stacks[1]);
  } else if (const size_t access = report.find("<== Memory access");
             access != kNotFound) {
    const auto owner = GetStack(stacks[1]).addresses;
    if (!owner.empty()) {
      observation->origin =
          NamedOrigin(FrameAt(owner[0]), QuotedBefore(report, access));
    }
  } else if (const size_t global = report.find("' defined in");
             global != kNotFound) {
    observation->origin = NamedOrigin(Frame{}, QuotedBefore(report, global));
  }
  last_report = {};
}

}  // namespace

const size_t kContextWindow = 30;  // The default malloc_context_size.
constinit const std::string_view kSanitizerName = "address";

StackBounds CurrentStackBounds() { return BoundsOfCurrentThread<AsanThread>(); }

void UnwindStack(BufferedStackTrace* stack, uintptr_t pc, uintptr_t bp,
                 void* context, bool fast, uint32_t depth) {
  if (CanDefer<AsanThread>(fast, depth)) return Defer(*stack, pc, bp, depth);
  [[clang::musttail]] return StockUnwindStack(stack, pc, bp, context, fast,
                                              depth);
}

void PrepareSanitizerForWorker() {
  __asan_set_error_report_callback(AddOrigin);
}

}  // namespace origo
