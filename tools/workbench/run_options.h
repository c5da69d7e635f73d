#ifndef ORIGO_TOOLS_WORKBENCH_RUN_OPTIONS_H_
#define ORIGO_TOOLS_WORKBENCH_RUN_OPTIONS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/files.h"
#include "tools/target/target.h"

namespace origo {

// What the user chose, in any command that runs a target.
struct RunOptions {
  // The state folder, unless a printed command need not name it.
  std::optional<fs::path> ChosenState() const {
    return state == RunOptions().state ? std::nullopt : std::optional(state);
  }

  std::string command;
  fs::path state = ".origo";
  fs::path target;
  TargetOptions target_options;
  size_t jobs = 1;
  std::vector<std::string> allocators;
  std::vector<fs::path> paths;  // Corpora or inputs.
};

}  // namespace origo

#endif  // ORIGO_TOOLS_WORKBENCH_RUN_OPTIONS_H_
