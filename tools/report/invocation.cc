#include "tools/report/invocation.h"

#include <cstdlib>

#include "tools/target/target.h"

namespace origo {

std::string Invocation::Line(const std::string& command,
                             const Words& operands) const {
  Words words = {program, command, target};
  const auto add = [&](const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add(operands);
  if (state) add({"--state", *state});
  add(options);
  for (const std::string& name : allocators) add({"--allocator", name});
  if (!libfuzzer_flags.empty()) words.emplace_back("--");
  add(libfuzzer_flags);
  return ShellLine(words, environment);
}

Variables InheritedSettings() {
  Variables variables;
  const auto take = [&](const char* name) {
    if (const char* value = std::getenv(name)) variables[name] = value;
  };
  for (const char* name : kSanitizerVariables) take(name);
  take("LD_LIBRARY_PATH");
  return variables;
}

void AddSetting(std::string& list, const std::string& setting) {
  list += (list.empty() ? "" : ":") + setting;
}

}  // namespace origo
