#ifndef ORIGO_RUNTIME_SANITIZER_REPORT_HOOKS_H_
#define ORIGO_RUNTIME_SANITIZER_REPORT_HOOKS_H_

#include <span>

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/stack_trace.h"
#include "runtime/segment/slot.h"

namespace origo {

// Defined by each sanitizer: `stack` with any deferred unwinding done.
StackTrace Resolve(const StackTrace& stack);

// The report that a sanitizer summarised last, and the stacks that it printed.
struct LastReport {
  Observation* observation = nullptr;
  std::array<StackId, 4> stacks{};
};
extern LastReport last_report;

// While one of these lives, this thread's reports are only printed.
class UnobservedScope {
 public:
  UnobservedScope();
  UnobservedScope(const UnobservedScope&) = delete;
  UnobservedScope& operator=(const UnobservedScope&) = delete;
  ~UnobservedScope();
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_REPORT_HOOKS_H_
