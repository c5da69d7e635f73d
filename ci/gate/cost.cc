#include "ci/gate/cost.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace origo {
namespace {

// Growth up to these never fails. In the order of kMetrics.
constexpr std::array<double, kMetrics.size()> kFloors{16, 1024, 256};

double Growth(uint64_t before, uint64_t after) {
  return static_cast<double>(after) - static_cast<double>(before);
}

std::vector<CostDifference> Differences(const Costs& before, const Costs& after,
                                        const Metric& metric) {
  std::map<std::string, CostDifference> functions;
  for (const auto& [input, now] : after) {
    const auto then = before.find(input);
    if (then == before.end()) continue;
    for (const auto& [function, counts] : then->second) {
      functions[function].before += counts.*metric.count;
    }
    for (const auto& [function, counts] : now) {
      const auto old = then->second.find(function);
      const uint64_t was =
          old == then->second.end() ? 0 : old->second.*metric.count;
      CostDifference& sum = functions[function];
      sum.after += counts.*metric.count;
      if (Growth(was, counts.*metric.count) >
          Growth(sum.input_before, sum.input_after)) {
        sum.input = input;
        sum.input_before = was;
        sum.input_after = counts.*metric.count;
      }
    }
  }
  std::vector<CostDifference> differences;
  for (auto& [function, difference] : functions) {
    if (difference.before == difference.after) continue;
    difference.function = function;
    difference.metric = metric.name;
    differences.push_back(std::move(difference));
  }
  return differences;
}

// What one function lost, another may have taken over.
void Judge(std::vector<CostDifference>& differences, double tolerance,
           double floor) {
  const auto exceeds = [&](double growth, double base) {
    return growth > std::max(floor, tolerance * base);
  };
  double lost = 0;
  double vanished = 0;  // The part lost by functions that have none left.
  double gained = 0;
  double suspect = 0;  // The part gained by functions over the tolerance.
  for (CostDifference& each : differences) {
    const double growth = Growth(each.before, each.after);
    each.failed = exceeds(growth, static_cast<double>(each.before));
    (growth < 0 ? lost : gained) += std::abs(growth);
    if (each.after == 0) vanished -= growth;
    if (each.failed) suspect += growth;
  }
  // A saving in one place does not excuse an old function's growth in another.
  const bool saves = exceeds(lost - gained, lost);
  for (CostDifference& each : differences) {
    const double moved = saves && each.before != 0 ? vanished : lost;
    const double growth = Growth(each.before, each.after);
    each.failed &=
        exceeds(std::min(growth, suspect - moved),
                static_cast<double>(each.before) + std::min(growth, moved));
  }
}

}  // namespace

std::vector<CostDifference> CompareCosts(const Costs& before,
                                         const Costs& after, double tolerance) {
  std::vector<CostDifference> all;
  std::vector<CostDifference> passed;
  for (size_t i = 0; i < kMetrics.size(); ++i) {
    std::vector<CostDifference> some = Differences(before, after, kMetrics[i]);
    Judge(some, tolerance, kFloors[i]);
    for (CostDifference& each : some) {
      (each.failed ? all : passed).push_back(std::move(each));
    }
  }
  all.insert(all.end(), passed.begin(), passed.end());
  return all;
}

}  // namespace origo
