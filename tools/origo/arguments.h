// The command line, parsed.

#ifndef ORIGO_TOOLS_ORIGO_ARGUMENTS_H_
#define ORIGO_TOOLS_ORIGO_ARGUMENTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/files.h"
#include "tools/origo/profile_arguments.h"
#include "tools/target/target.h"

namespace origo {

struct GateArguments {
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

struct Arguments {
  std::string command;
  fs::path state = ".origo";
  std::optional<fs::path> json;
  bool verbose = false;

  fs::path target;
  TargetOptions target_options;
  size_t jobs = 1;
  std::vector<std::string> allocators;

  std::vector<fs::path> paths;    // Corpora, inputs or state folders.
  std::vector<fs::path> sources;  // Where to look for source files.
  std::string id;                 // Of a finding.
  std::optional<fs::path> output;
  std::optional<fs::path> lcov;

  GateArguments gate;
  ProfileArguments profile;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_ARGUMENTS_H_
