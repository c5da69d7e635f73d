#include "ci/gate/cost.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace origo {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Allocations = std::map<std::string, uint64_t>;

FunctionCosts CostsOf(const Allocations& allocations) {
  FunctionCosts costs;
  for (const auto& [function, count] : allocations) {
    costs[function].allocations = count;
  }
  return costs;
}

std::vector<std::string> Failed(const Allocations& before,
                                const Allocations& after) {
  std::vector<std::string> failed;
  for (const CostDifference& difference : CompareCosts(
           {{"input", CostsOf(before)}}, {{"input", CostsOf(after)}}, 0.1)) {
    if (difference.failed) failed.push_back(difference.function);
  }
  return failed;
}

TEST(Cost, FailsAboveTheToleranceAndTheFloor) {
  EXPECT_THAT(Failed({{"f", 1000}}, {{"f", 1100}}), IsEmpty());
  EXPECT_THAT(Failed({{"f", 1000}}, {{"f", 1101}}), ElementsAre("f"));
  EXPECT_THAT(Failed({{"f", 8}}, {{"f", 24}}), IsEmpty());
  EXPECT_THAT(Failed({{"f", 9}}, {{"f", 27}}), ElementsAre("f"));
  EXPECT_THAT(Failed({}, {{"new", 100}}), ElementsAre("new"));
}

TEST(Cost, PassesCostThatOnlyMoved) {
  EXPECT_THAT(Failed({{"f", 1000}}, {{"renamed", 1050}}), IsEmpty());
  EXPECT_THAT(Failed({{"f", 1000}}, {{"renamed", 500}}), IsEmpty());
  EXPECT_THAT(Failed({{"f", 1000}}, {{"f", 400}, {"part", 600}}), IsEmpty());
  EXPECT_THAT(Failed({{"f", 500}, {"g", 100}}, {{"f", 100}, {"g", 500}}),
              IsEmpty());
  EXPECT_THAT(Failed({{"f", 500}, {"caller", 100}}, {{"caller", 600}}),
              IsEmpty());
  EXPECT_THAT(
      Failed({{"f", 100}, {"big", 90000}}, {{"renamed", 100}, {"big", 95000}}),
      IsEmpty());
}

TEST(Cost, OtherChangesHideNoGrowth) {
  EXPECT_THAT(Failed({{"f", 1000}}, {{"renamed", 3000}}),
              ElementsAre("renamed"));
  EXPECT_THAT(
      Failed({{"f", 100}, {"big", 90000}}, {{"f", 300}, {"renamed", 90000}}),
      ElementsAre("f"));
  EXPECT_THAT(
      Failed({{"f", 100}, {"big", 90000}}, {{"f", 300}, {"big", 80000}}),
      ElementsAre("f"));
}

TEST(Cost, UsesCommonInputsAndNamesTheOneThatGrewMost) {
  const auto cost = [](uint64_t count) { return CostsOf({{"f", count}}); };
  const std::vector<CostDifference> differences = CompareCosts(
      {{"a", cost(500)}, {"b", cost(10)}, {"gone", cost(9000)}},
      {{"a", cost(520)}, {"b", cost(300)}, {"new", cost(7000)}}, 0.1);
  ASSERT_EQ(differences.size(), 1);
  EXPECT_EQ(differences[0].before, 510);
  EXPECT_EQ(differences[0].after, 820);
  EXPECT_EQ(differences[0].input, "b");
}

}  // namespace
}  // namespace origo
