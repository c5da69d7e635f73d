// The options of `origo profile`.

#ifndef ORIGO_TOOLS_ORIGO_PROFILE_ARGUMENTS_H_
#define ORIGO_TOOLS_ORIGO_PROFILE_ARGUMENTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/files.h"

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

}  // namespace origo

#endif  // ORIGO_TOOLS_ORIGO_PROFILE_ARGUMENTS_H_
