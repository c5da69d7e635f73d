// Where the memory that an AddressSanitizer report is about came from.

#include <sanitizer/asan_interface.h>

#include <string_view>

#include "runtime/depot/origin.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/sanitizer/report_hooks.h"

namespace origo {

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

constinit const std::string_view kSanitizerName = "address";

void PrepareSanitizerForWorker() {
  __asan_set_error_report_callback(AddOrigin);
}

}  // namespace origo
