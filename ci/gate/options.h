#ifndef ORIGO_CI_GATE_OPTIONS_H_
#define ORIGO_CI_GATE_OPTIONS_H_

#include <optional>
#include <string>

#include "tools/base/files.h"
#include "tools/target/target.h"

namespace origo {

struct GateOptions {
  std::optional<fs::path> baseline;
  bool update = false;
  std::optional<fs::path> base;
  double tolerance = 10;  // For cost, in per cent.

  std::optional<fs::path> sarif;
  std::optional<fs::path> junit;
  std::optional<fs::path> markdown;
  std::optional<fs::path> source_root;

  // For a program that wraps the gate. The paths of inputs follow each command.
  std::optional<std::string> replay_command;
  std::optional<std::string> update_command;
  std::optional<fs::path> printed_state;
};

// A gate only replays, unless it is given time or runs.
inline bool GateFuzzes(const Target& target) {
  const TargetOptions& options = target.options();
  return (options.time || options.runs) && options.time != Seconds{} &&
         options.runs != 0U;
}

}  // namespace origo

#endif  // ORIGO_CI_GATE_OPTIONS_H_
