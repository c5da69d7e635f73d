// Every sanitizer's report prints some stacks and ends in a summary that names
// its kind. Watching those two is enough to observe all of them.

#include "runtime/sanitizer/report_hooks.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/stacks.h"
#include "runtime/segment/protocol.h"

namespace origo {

ORIGO_WRAP("_ZNK11__sanitizer10StackTrace5PrintEv", void, PrintStack,
           const StackTrace* stack);
ORIGO_WRAP("_ZN11__sanitizer18ReportErrorSummaryEPKcPKNS_10StackTraceES1_",
           void, SummarizeAtStack, const char* kind, const StackTrace* stack,
           const char* tool);
ORIGO_WRAP("_ZN11__sanitizer18ReportErrorSummaryEPKcRKNS_11AddressInfoES1_",
           void, SummarizeAtLine, const char* kind, const void* line,
           const char* tool);
ORIGO_WRAP("__sanitizer_print_stack_trace", ORIGO_EXPORT void,
           PrintCurrentStack, void);

namespace {

ORIGO_THREAD_LOCAL int unobserved = 0;

void RecordSummary(std::string_view sanitizer, std::string_view kind) {
  if (unobserved != 0) return;
  last_report = {ObservePrintedReport(sanitizer, kind)};
  std::ranges::copy(PrintedStacks(), last_report.stacks.begin());
  ForgetPrintedStacks();
}

}  // namespace

LastReport last_report;

UnobservedScope::UnobservedScope() { ++unobserved; }
UnobservedScope::~UnobservedScope() { --unobserved; }

void PrintStack(const StackTrace* stack) {
  const StackTrace resolved = Resolve(*stack);
  if (observed_slot == nullptr) return StockPrintStack(&resolved);
  const StackId id = PutStack(resolved.addresses(), 0);
  if (unobserved == 0) NotePrintedStack(id);
  if (!process_settings.print_reports) return;
  std::array<char, 64> line;
  char* end = std::ranges::copy(kStackMark, line.data()).out;
  end = std::to_chars(end, &line.back(), Raw(id)).ptr;
  *end++ = '\n';
  WriteError({line.data(), end});
}

void SummarizeAtStack(const char* kind, const StackTrace* stack,
                      const char* tool) {
  if (observed_slot != nullptr) return RecordSummary(kSanitizerName, kind);
  const StackTrace resolved = Resolve(*stack);
  StockSummarizeAtStack(kind, &resolved, tool);
}

// Only UndefinedBehaviorSanitizer comes here directly.
void SummarizeAtLine(const char* kind, const void* line, const char* tool) {
  if (observed_slot != nullptr) return RecordSummary("undefined", kind);
  StockSummarizeAtLine(kind, line, tool);
}

// The target's own call is no part of a later report. libFuzzer's comes first
// in one.
void PrintCurrentStack() {
  ForgetPrintedStacks();
  [[clang::musttail]] return StockPrintCurrentStack();
}

}  // namespace origo
