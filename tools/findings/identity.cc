#include "tools/findings/identity.h"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "tools/base/text.h"
#include "tools/findings/inlined_owner.h"
#include "tools/findings/names.h"

namespace origo {
namespace {

constexpr size_t kFunctionsWithoutOrigin = 3;

// What called abort.
std::string KindOfAbort(const RawStack& stack, Symbolizer& symbolizer) {
  for (const CodeAddress& address : stack) {
    for (const Symbol& symbol : symbolizer.AtCall(address)) {
      const std::string& function = symbol.frame.function;
      if (symbol.owner == Symbol::Owner::kUser) return "abort";
      if (function.find("__assert") != std::string::npos)
        return "assertion-failure";
      if (function.ends_with("terminate") || function.ends_with("throw")) {
        return "uncaught-exception";
      }
    }
  }
  return "abort";
}

// The tags are MemorySanitizer's.
std::string KindOfOrigin(const RawSighting& raw) {
  if (raw.variable) return raw.origin.empty() ? "global" : "stack";
  if (raw.origin.empty()) return "";
  switch (raw.origin_tag) {
    case 2:
      return "freed";
    case 101:
      return "poisoned";
    case 102:
    case 103:
      return "destroyed";
    default:
      return "heap";
  }
}

// For a variable, AddressSanitizer names the function whose frame holds it.
Stack OriginOf(const RawSighting& raw, Symbolizer& symbolizer) {
  if (const std::optional<SourceFrame> owner = InlinedOwner(raw, symbolizer))
    return {*owner};
  return symbolizer.AllocationStack(raw.origin);
}

// Drops the inner frames that some sample lacks: those functions do return.
Stack FramesThatNeverReturn(const RawSighting& raw, Symbolizer& symbolizer) {
  Stack stack = symbolizer.UserStack(raw.use);
  for (const RawStack& sample : raw.samples) {
    const Stack other = symbolizer.UserStack(sample);
    const auto common = std::ranges::find_first_of(
        stack, other, {}, &SourceFrame::function, &SourceFrame::function);
    if (common != stack.end()) stack.erase(stack.begin(), common);
  }
  return stack;
}

// Where a stack overflows is chance. What recurses is not, so that goes first.
void PutRecursionFirst(Stack& stack) {
  std::map<std::string, std::vector<SourceFrame>> calls;
  for (size_t i = 1; i < stack.size(); ++i) {
    calls[stack[i].function].push_back(stack[i]);
  }
  Stack recursion;
  for (const auto& [function, frames] : calls) {
    if (frames.size() < 3) continue;
    recursion.push_back(
        *std::ranges::max_element(frames, {}, &SourceFrame::line));
  }
  if (!recursion.empty()) stack = recursion;
}

std::string IdOf(const Sighting& sighting) {
  std::string key = sighting.kind;
  const auto add = [&](const Stack& stack, size_t frames) {
    for (size_t i = 0; i < frames; ++i) {
      key += "\n" + (i < stack.size() ? stack[i].function : "");
    }
  };
  if (sighting.origin_kind.empty()) {
    add(sighting.use, kFunctionsWithoutOrigin);
  } else {
    add(sighting.use, 1);
    add(sighting.origin, 1);
    key += "\n" + sighting.variable;
  }
  return Sha1(key).substr(0, kIdDigits);
}

}  // namespace

bool IsSameFault(const Sighting& left, const Sighting& right) {
  return left.IsOverLimit() ? left.kind == right.kind : left.id == right.id;
}

bool MayBeSameFault(const Sighting& replayed, const Sighting& seen) {
  const auto of_variable = [](const Sighting& sighting) {
    return std::tuple(sighting.kind, sighting.variable,
                      FunctionsOf(Essence(sighting).use));
  };
  return IsSameFault(replayed, seen) ||
         (seen.sanitizer == "address" && seen.origin_kind == "stack" &&
          of_variable(replayed) == of_variable(seen));
}

Sighting Essence(const Sighting& sighting) {
  const auto functions = [](const Stack& stack, size_t frames) {
    Stack kept(std::min(frames, stack.size()));
    for (size_t i = 0; i < kept.size(); ++i)
      kept[i].function = stack[i].function;
    return kept;
  };
  Sighting essence;
  essence.id = sighting.id;
  essence.kind = sighting.kind;
  essence.sanitizer = sighting.sanitizer;
  essence.use = functions(
      sighting.use, sighting.origin_kind.empty() ? kFunctionsWithoutOrigin : 1);
  essence.origin = functions(sighting.origin, 1);
  essence.variable = sighting.variable;
  return essence;
}

Sighting Identify(const RawSighting& raw, const std::string& sanitizer,
                  Symbolizer& symbolizer) {
  Sighting sighting;
  sighting.kind =
      raw.kind == "ABRT" ? KindOfAbort(raw.use, symbolizer) : raw.kind;
  const bool by_sanitizer =
      !raw.sanitizer.empty() && raw.sanitizer != "libFuzzer";
  sighting.sanitizer = by_sanitizer ? raw.sanitizer : sanitizer;
  sighting.root = Raw(raw.root);
  sighting.origin_kind = KindOfOrigin(raw);
  sighting.variable = VariableName(raw.variable.value_or(""));
  sighting.origin = OriginOf(raw, symbolizer);
  sighting.freed = symbolizer.AllocationStack(raw.freed);
  for (const RawStack& copy : raw.copies) {
    sighting.copies.push_back(symbolizer.UserStack(copy));
  }
  if (raw.event == Event::kLeak) {
    sighting.origin = sighting.use = symbolizer.AllocationStack(raw.use);
    sighting.origin_kind = "heap";
  } else if (raw.kind == "out-of-memory") {
    sighting.use = symbolizer.AllocationStack(raw.use);
  } else {
    sighting.use = FramesThatNeverReturn(raw, symbolizer);
  }
  if (raw.kind == "stack-overflow") PutRecursionFirst(sighting.use);
  // Which line of an endless loop was running is chance too.
  if (raw.kind == "timeout" && !sighting.use.empty()) {
    sighting.use.front().line = sighting.use.front().column = 0;
  }
  sighting.id = IdOf(sighting);
  return sighting;
}

}  // namespace origo
