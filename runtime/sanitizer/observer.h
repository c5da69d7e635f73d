// Records in this process's slot what sanitizers and libFuzzer report.

#ifndef ORIGO_RUNTIME_SANITIZER_OBSERVER_H_
#define ORIGO_RUNTIME_SANITIZER_OBSERVER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/segment/slot.h"

namespace origo {

// Null until a worker has a job, and always in a program that runs by itself:
// reports then take compiler-rt's own course.
extern Slot* observed_slot;

// Appends an observation whose report is what was printed since the last one.
// Returns null if there is no room.
Observation* Observe(Event event, std::string_view sanitizer,
                     std::string_view kind, StackId use,
                     OriginId origin = OriginId::kNone);

// Extends the last observation's report to what has been printed by now.
void ExtendLastReport();

// A report prints its stacks before it says what kind it is. These keep them.
void NotePrintedStack(StackId stack);
std::span<const StackId> PrintedStacks();
void ForgetPrintedStacks();

// Records the report whose first printed stack is its use, and returns it.
Observation* ObservePrintedReport(std::string_view sanitizer,
                                  std::string_view kind);

// The sanitizer that is linked in, as in -fsanitize=. Each defines it.
extern const std::string_view kSanitizerName;

// Defined by each sanitizer; called when a slot is first observed.
void PrepareSanitizerForWorker();

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_OBSERVER_H_
