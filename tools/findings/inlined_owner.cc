#include "tools/findings/inlined_owner.h"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string>

#include "tools/findings/names.h"

namespace origo {
namespace {

// From "'name' (line 14) <== Memory access". Zero if there is no report, or if
// the variable is declared in another file than the function that holds it.
uint32_t DeclaredLine(const std::string& report) {
  const size_t access = report.find(") <== Memory access");
  if (access == std::string::npos) return 0;
  return std::strtoul(&report[report.rfind(' ', access)], nullptr, 10);
}

// `calls` ends with the function that holds the variable.
const Symbol* OwnerAmong(std::span<const Symbol> calls,
                         const std::string& variable, uint32_t line) {
  if (line == 0) {
    const size_t depth = InliningDepth(variable);
    return depth < calls.size() ? &calls.last(depth + 1).front() : nullptr;
  }
  const auto owner = std::ranges::find_if(calls, [&](const Symbol& each) {
    return each.frame.file == calls.back().frame.file &&
           each.function_line != 0 && each.function_line <= line &&
           line <= each.frame.line;
  });
  return owner == calls.end() ? nullptr : &*owner;
}

}  // namespace

std::optional<SourceFrame> InlinedOwner(const RawSighting& raw,
                                        Symbolizer& symbolizer) {
  if (raw.sanitizer != "address" || !raw.variable || raw.origin.empty())
    return std::nullopt;
  const Symbol& holder = symbolizer.AtCall(raw.origin.front()).back();
  const uint32_t line = DeclaredLine(raw.report);
  for (const CodeAddress& address : raw.use) {
    const std::span<const Symbol> calls = symbolizer.AtCall(address);
    const auto last =
        std::ranges::find(calls, holder.signature, &Symbol::signature);
    if (last == calls.end()) continue;
    const Symbol* owner =
        OwnerAmong({calls.begin(), last + 1}, *raw.variable, line);
    if (owner == nullptr || owner == &*last) continue;
    SourceFrame frame = owner->frame;
    if (owner->function_line != 0) frame.line = owner->function_line;
    frame.column = 0;
    return frame;
  }
  return std::nullopt;
}

}  // namespace origo
