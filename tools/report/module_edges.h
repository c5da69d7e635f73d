// The edges of a program or library, read from its file without running it.

#ifndef ORIGO_TOOLS_REPORT_MODULE_EDGES_H_
#define ORIGO_TOOLS_REPORT_MODULE_EDGES_H_

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "tools/state/coverage_store.h"

namespace origo {

struct ModuleBuild {
  std::string id;  // Tells this build of the module from any other.
  uint64_t edges = 0;
};

// Nothing if the file is gone, or is not ELF.
std::optional<ModuleBuild> BuildOf(const std::string& module);

// Symbolizes every edge, and leaves out those with no frame of the user's.
// Nothing if it was stopped or interrupted, or if the file is no longer that
// build.
std::optional<EdgeMap> MapEdges(const std::string& module,
                                const std::string& build,
                                const std::stop_token& stop = {});

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_MODULE_EDGES_H_
