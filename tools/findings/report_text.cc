#include "tools/findings/report_text.h"

#include <fmt/core.h>

#include <cstdlib>
#include <map>
#include <string_view>

#include "runtime/segment/protocol.h"
#include "tools/findings/identity.h"

namespace origo {
namespace {

std::string ToolOf(const RawSighting& raw) {
  const std::map<std::string, std::string> tools = {
      {"address", "AddressSanitizer"},
      {"leak", "LeakSanitizer"},
      {"memory", "MemorySanitizer"},
      {"undefined", "UndefinedBehaviorSanitizer"}};
  const auto tool = tools.find(raw.sanitizer);
  return tool == tools.end() ? "libFuzzer" : tool->second;
}

std::string LineOf(const SourceFrame& frame) {
  return frame.column == 0 ? frame.Place()
                           : fmt::format("{}:{}", frame.Place(), frame.column);
}

std::string_view WithoutInterceptorPrefix(std::string_view name) {
  for (const std::string_view prefix : {"___interceptor_", "__interceptor_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  return name;
}

std::string StackText(const RawStack& stack, Symbolizer& symbolizer) {
  if (stack.empty()) return "    <empty stack>\n\n";
  std::string text;
  size_t number = 0;
  for (const CodeAddress& address : stack) {
    for (const Symbol& symbol : symbolizer.AtCall(address)) {
      if (symbol.owner == Symbol::Owner::kRuntime &&
          symbol.signature.starts_with("origo::")) {
        continue;
      }
      text += fmt::format("    #{} {:#x} ", number++, address.offset - 1);
      if (!symbol.signature.empty()) {
        text +=
            fmt::format("in {} ", WithoutInterceptorPrefix(symbol.signature));
      }
      if (!symbol.frame.file.empty()) {
        text += LineOf(symbol.frame);
      } else if (address.module.empty()) {
        text += "(<unknown module>)";
      } else {
        text += fmt::format("({}+{:#x})", address.module, address.offset - 1);
      }
      text += '\n';
    }
  }
  return text + '\n';
}

std::string WithStacks(const RawSighting& raw, Symbolizer& symbolizer) {
  std::string text;
  size_t next = 0;
  for (size_t mark;
       (mark = raw.report.find(kStackMark, next)) != std::string::npos;) {
    text.append(raw.report, next, mark - next);
    char* end = nullptr;
    const auto id = static_cast<uint32_t>(
        std::strtoul(&raw.report[mark + kStackMark.size()], &end, 10));
    text += StackText(raw.marked_stacks.at(id), symbolizer);
    next = end - raw.report.data() + (*end == '\n' ? 1 : 0);
  }
  return text.append(raw.report, next);
}

std::string FromStacks(const RawSighting& raw, const Sighting& sighting,
                       Symbolizer& symbolizer) {
  std::string text = fmt::format("WARNING: {}: {}\n{}", ToolOf(raw),
                                 sighting.kind, StackText(raw.use, symbolizer));
  const auto add = [&](std::string_view heading, const RawStack& stack) {
    if (stack.empty()) return;
    text += fmt::format("  {}\n{}", heading, StackText(stack, symbolizer));
  };
  for (const RawStack& copy : raw.copies) {
    add("Uninitialized value was stored to memory at", copy);
  }
  add("The memory was freed at", raw.freed);
  add(fmt::format(
          "{} was created {}",
          sighting.IsRead() ? "Uninitialized value" : "The memory",
          raw.variable ? fmt::format("as '{}' at", *raw.variable) : "at"),
      raw.origin);
  return text;
}

std::string ReportText(const RawSighting& raw, const Sighting& sighting,
                       const std::vector<std::string>& modules,
                       Symbolizer& symbolizer) {
  std::string text = raw.report.empty() ? FromStacks(raw, sighting, symbolizer)
                                        : WithStacks(raw, symbolizer);
  text += fmt::format("SUMMARY: {}: {}", ToolOf(raw), sighting.kind);
  if (!sighting.use.empty()) {
    text += fmt::format(" {} in {}", LineOf(sighting.use.front()),
                        sighting.use.front().function);
  }
  text += '\n';
  for (const std::string& module : modules) {
    if (!sighting.IsRead() || !symbolizer.LacksMemorySanitizer(module))
      continue;
    text += fmt::format(
        "NOTE: {} was built without MemorySanitizer, so what it writes still "
        "looks uninitialised. If the value comes from it, rebuild it with "
        "origo-cc.\n",
        module);
  }
  return text;
}

}  // namespace

std::vector<Sighting> ReportedSightings(const Incident& incident,
                                        const std::string& sanitizer,
                                        const std::vector<std::string>& modules,
                                        Symbolizer& symbolizer) {
  std::vector<Sighting> sightings;
  for (const RawSighting& raw : incident.sightings) {
    Sighting& sighting =
        sightings.emplace_back(Identify(raw, sanitizer, symbolizer));
    sighting.report = ReportText(raw, sighting, modules, symbolizer);
  }
  return sightings;
}

}  // namespace origo
