// Observes each leak that LeakSanitizer prints.

#include <cstddef>
#include <cstdint>

#include "runtime/depot/origin.h"
#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/observer.h"

namespace origo {

// __lsan::Leak
struct Leak {
  uint32_t id;
  size_t objects;
  size_t bytes;
  uint32_t stack;
  bool direct;
  bool suppressed;
};

// __lsan::LeakReport, as far as its vector of leaks.
struct LeakReport {
  uint32_t next_id;
  const Leak* leaks;
};

ORIGO_WRAP("_ZN6__lsan10LeakReport18PrintReportForLeakEm", void, PrintLeak,
           const LeakReport* report, size_t index);

void PrintLeak(const LeakReport* report, size_t index) {
  ForgetPrintedStacks();
  StockPrintLeak(report, index);
  if (observed_slot == nullptr) return;
  // Direct leaks come first. The others hang from those, or form a cycle.
  if (report->leaks[index].direct || !report->leaks[0].direct) {
    Observe(Event::kLeak, "leak", "memory-leak", PrintedStacks().front());
  }
  ExtendLastReport();
  ForgetPrintedStacks();
}

}  // namespace origo
