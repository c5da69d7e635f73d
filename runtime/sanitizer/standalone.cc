// For UndefinedBehaviorSanitizer and LeakSanitizer by themselves, which keep
// their own unwinder. A fuzzer with no sanitizer is linked with the first.

#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/report_hooks.h"

namespace origo {

constinit const std::string_view kSanitizerName = ORIGO_SANITIZER_NAME;

// No stack is cached here, so the context stays empty.
const size_t kContextWindow = 0;
StackBounds CurrentStackBounds() { return {}; }
size_t ReferenceUnwind(const Site& /*site*/, std::span<uintptr_t> /*to*/) {
  return 0;
}

StackTrace Resolve(const StackTrace& stack) { return stack; }

void PrepareSanitizerForWorker() {}

}  // namespace origo
