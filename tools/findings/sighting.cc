#include "tools/findings/sighting.h"

#include <fmt/core.h>

namespace origo {

std::string SourceFrame::Place() const {
  if (file.empty()) return module.substr(module.rfind('/') + 1);
  return line == 0 ? file : fmt::format("{}:{}", file, line);
}

std::vector<std::string> FunctionsOf(const Stack& stack) {
  std::vector<std::string> functions;
  functions.reserve(stack.size());
  for (const SourceFrame& frame : stack) functions.push_back(frame.function);
  return functions;
}

std::string PlaceOf(const Stack& stack) {
  return stack.empty() ? "" : stack.front().Place();
}

std::string Sighting::Title() const {
  std::string title = kind;
  if (!use.empty()) title += " in " + use.front().function;
  if (kind == "memory-leak") return title;
  if (!variable.empty()) title += fmt::format(", from '{}'", variable);
  if (!origin.empty()) {
    title += (variable.empty() ? ", from " : " in ") + origin.front().function;
  }
  return title;
}

}  // namespace origo
