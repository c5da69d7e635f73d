#include "tools/report/edge_coverage.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "tools/base/error.h"
#include "tools/base/log.h"
#include "tools/report/module_edges.h"

namespace origo {
namespace {

std::optional<EdgeMap> MapOf(const CoverageStore& store,
                             const std::string& module,
                             const std::string& build) {
  if (std::optional<EdgeMap> stored = store.Map(build)) return stored;
  std::optional<EdgeMap> map = MapEdges(module, build);
  try {
    if (map) store.AddMap(build, *map);
  } catch (const Error& error) {
    // A state folder that is only readable still gets its report.
    LogText(Severity::kDetail, error.what());
  }
  return map;
}

void Add(const EdgeMap& map, const std::vector<uint64_t>& reached,
         EdgeCoverage& coverage) {
  std::vector<FunctionCoverage> functions;
  functions.reserve(map.functions.size());
  for (const EdgeMap::Function& function : map.functions)
    functions.push_back({function});
  for (const EdgeMap::Edge& edge : map.edges) {
    ++functions[edge.functions.front()].edges;
    if (!std::ranges::binary_search(reached, edge.offset)) continue;
    ++functions[edge.functions.front()].reached;
    for (const uint32_t index : edge.functions) functions[index].entered = true;
  }
  for (const FunctionCoverage& each : functions)
    coverage.files[each.function.file].push_back(each);
}

}  // namespace

EdgeCoverage EdgeCoverageOf(const CoverageStore& store, const Run& run) {
  EdgeCoverage coverage;
  for (const auto& [module, build] : run.builds) {
    const std::vector<uint64_t> reached = store.Reached(build);
    if (const std::optional<EdgeMap> map = MapOf(store, module, build)) {
      Add(*map, reached, coverage);
    } else {
      coverage.notes.push_back(
          fmt::format("{} edges were reached in {}, which has been removed or "
                      "rebuilt since. Fuzz it again to see them by function.",
                      reached.size(), module));
    }
  }
  for (auto& [file, functions] : coverage.files) {
    std::ranges::sort(functions, {}, [](const FunctionCoverage& each) {
      return std::tie(each.function.line, each.function.name);
    });
  }
  return coverage;
}

}  // namespace origo
