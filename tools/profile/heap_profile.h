// Where a program allocates, in terms of its source.

#ifndef ORIGO_TOOLS_PROFILE_HEAP_PROFILE_H_
#define ORIGO_TOOLS_PROFILE_HEAP_PROFILE_H_

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "runtime/segment/ledger.h"
#include "tools/findings/sighting.h"

namespace origo {

// What a function is charged with.
struct Metric {
  std::string_view name;
  uint64_t HeapCounts::* count;
};

inline constexpr std::array<Metric, 3> kMetrics{
    {{"allocations", &HeapCounts::allocations},
     {"bytes", &HeapCounts::bytes},
     {"accesses", &HeapCounts::accesses}}};

using FunctionCosts = std::map<std::string, HeapCounts>;

struct HeapSite {
  // The one that is charged.
  const std::string& function() const { return frames.front().function; }

  Stack frames;  // Never empty.
  HeapCounts counts;
};

class HeapProfile {
 public:
  // Stacks with the same functions and lines are one site, which stays where it
  // is for as long as the profile.
  HeapSite& SiteOf(Stack frames);

  // Those that allocated, most bytes first.
  std::vector<const HeapSite*> Sites() const;
  FunctionCosts Functions() const;

  uint64_t stack_accesses = 0;

 private:
  using Key = std::vector<std::tuple<std::string, std::string, uint32_t>>;

  std::map<Key, HeapSite> sites_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_HEAP_PROFILE_H_
