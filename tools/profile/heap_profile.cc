#include "tools/profile/heap_profile.h"

#include <functional>
#include <utility>

namespace origo {

HeapSite& HeapProfile::SiteOf(Stack frames) {
  if (frames.empty()) frames.emplace_back().function = "(unknown)";
  Key key;
  for (const SourceFrame& frame : frames) {
    key.emplace_back(frame.function, frame.file, frame.line);
  }
  return sites_.try_emplace(std::move(key), HeapSite{std::move(frames), {}})
      .first->second;
}

std::vector<const HeapSite*> HeapProfile::Sites() const {
  std::multimap<uint64_t, const HeapSite*, std::greater<>> by_bytes;
  for (const auto& [key, site] : sites_) {
    if (site.counts.allocations != 0)
      by_bytes.emplace(site.counts.bytes, &site);
  }
  std::vector<const HeapSite*> sites;
  sites.reserve(by_bytes.size());
  for (const auto& [bytes, site] : by_bytes) sites.push_back(site);
  return sites;
}

FunctionCosts HeapProfile::Functions() const {
  FunctionCosts functions;
  for (const HeapSite* site : Sites()) {
    functions[site->function()].Add(site->counts);
  }
  return functions;
}

}  // namespace origo
