// The `origo` commands that people are given to run a target as it ran before.

#ifndef ORIGO_TOOLS_REPORT_INVOCATION_H_
#define ORIGO_TOOLS_REPORT_INVOCATION_H_

#include <optional>
#include <string>

#include "tools/base/files.h"
#include "tools/base/shell.h"

namespace origo {

struct Invocation {
  // `operands` come after the target, and may hold options.
  std::string Line(const std::string& command, const Words& operands) const;

  std::string program = "origo";
  Variables environment{};
  fs::path target;
  std::optional<fs::path> state{};
  Words options{};
  Words allocators{};
  Words libfuzzer_flags{};
};

// The variables of this process that change what a target does. Not the whole
// environment, which may hold secrets.
Variables InheritedSettings();

// Appends to a list such as MSAN_OPTIONS.
void AddSetting(std::string& list, const std::string& setting);

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_INVOCATION_H_
