#include "runtime/worker/profile.h"

#include <algorithm>

#include "runtime/cache/profiling.h"
#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/modules.h"

namespace origo {
namespace {

LineUnit* units = nullptr;

}  // namespace

void StartProfile(Ledger& ledger) {
  ledger.Clear();
  for (const LineUnit* unit = units; unit != nullptr; unit = unit->next) {
    std::fill_n(unit->counters, unit->size, 0);
  }
  if (&StartHeapProfile != nullptr) StartHeapProfile(ledger);
}

void FinishProfile(Ledger& ledger) {
  if (&FinishHeapProfile != nullptr) FinishHeapProfile();
  for (const LineUnit* unit = units; unit != nullptr; unit = unit->next) {
    const Frame frame = FrameAt(reinterpret_cast<uintptr_t>(unit->description));
    for (uint64_t i = 0; i < unit->size; ++i) {
      const uint64_t count = unit->counters[i];
      if (count != 0 && !ledger.lines.Append({frame, i, count})) {
        ledger.incomplete = 1;
      }
    }
  }
}

}  // namespace origo

extern "C" ORIGO_EXPORT void __origo_add_line_unit(origo::LineUnit* unit) {
  unit->next = origo::units;
  origo::units = unit;
}
