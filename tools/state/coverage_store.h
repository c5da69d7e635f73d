// The edges that were reached in each build of a target's modules, and what
// they mean in the source.

#ifndef ORIGO_TOOLS_STATE_COVERAGE_STORE_H_
#define ORIGO_TOOLS_STATE_COVERAGE_STORE_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/state/state.h"

namespace origo {

// Where the edges of one module lie in the user's source.
struct EdgeMap {
  struct Function {
    std::string name;
    std::string file;
    uint32_t line = 0;
    bool always_inlined = true;
  };

  struct Edge {
    uint64_t offset = 0;
    std::vector<uint32_t> functions;  // The innermost first. Never empty.
  };

  std::vector<Function> functions;
  std::vector<Edge> edges;
};

class CoverageStore {
 public:
  CoverageStore(const State& state, const std::string& target)
      : folder_(state.FolderOf(target) / "coverage") {}

  // The offsets that any run reached, sorted.
  std::vector<uint64_t> Reached(const std::string& build) const;
  void AddReached(const std::string& build,
                  std::vector<uint64_t> offsets) const;

  bool HasMap(const std::string& build) const;
  // Nothing if there is none or, with a warning, if it is damaged.
  std::optional<EdgeMap> Map(const std::string& build) const;
  void AddMap(const std::string& build, const EdgeMap& map) const;

  void KeepOnly(const std::set<std::string>& builds) const;

 private:
  std::vector<fs::path> Files(const std::string& build,
                              const char* extension) const;

  fs::path folder_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_STATE_COVERAGE_STORE_H_
