// The command line, parsed.

#ifndef ORIGO_TOOLS_ORIGO_ARGUMENTS_H_
#define ORIGO_TOOLS_ORIGO_ARGUMENTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/files.h"
#include "tools/target/target.h"

namespace origo {

struct Arguments {
  fs::path state = ".origo";
  std::optional<fs::path> json;
  bool verbose = false;

  fs::path target;
  TargetOptions target_options;
  size_t jobs = 1;
  std::vector<std::string> allocators;

  std::vector<fs::path> paths;  // Corpora, inputs or state folders.
  std::string id;               // Of a finding.
};

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_ARGUMENTS_H_
