// The command line, parsed.

#ifndef ORIGO_TOOLS_ORIGO_ARGUMENTS_H_
#define ORIGO_TOOLS_ORIGO_ARGUMENTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ci/gate/options.h"
#include "tools/base/files.h"
#include "tools/workbench/run_options.h"

namespace origo {

struct ProfileArguments {
  size_t top = 10;
  std::optional<fs::path> folded;
  std::string metric = "bytes";
  std::optional<fs::path> pprof;

  std::optional<fs::path> sample_profile;
  std::optional<fs::path> function_profile;
  std::vector<fs::path> merged;
  bool md5 = false;
  bool flatten = false;
};

struct Arguments : RunOptions {
  std::optional<fs::path> json;
  bool verbose = false;

  std::vector<fs::path> states;   // To merge.
  std::vector<fs::path> sources;  // Where to look for source files.
  std::string id;                 // Of a finding.
  std::optional<fs::path> output;
  std::optional<fs::path> lcov;

  GateOptions gate;
  ProfileArguments profile;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_ARGUMENTS_H_
