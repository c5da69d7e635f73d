#include "tools/profile/function_profile.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/profile/function_json.h"

namespace origo {
namespace {

TEST(FunctionProfile, GuidIsLlvms) {
  EXPECT_EQ(GuidOf("main"), Guid{15822663052811949562U});
}

TEST(FunctionProfile, FlatteningMakesProfilesOnDemand) {
  ProfileSet set;
  const Guid outer = set.AddName("outer");
  set[outer].lines[{1, 0}] = 5;
  FunctionProfile& middle = set[outer].inlined[{{1, 0}, Guid{7}}];
  middle.calls = 5;
  middle.lines[{2, 0}] = 10;
  middle.inlined[{{2, 0}, outer}].lines[{1, 0}] = 3;
  set[outer].inlined[{{4, 0}, Guid{7}}].lines[{2, 0}] = 1;
  set.Flatten();
  EXPECT_EQ(set.functions(), (std::map<Guid, FunctionProfile>{
                                 {outer, {0, {{{1, 0}, 8}}, {}}},
                                 {Guid{7}, {5, {{{2, 0}, 11}}, {}}}}));
}

TEST(FunctionProfile, CountsDoNotWrap) {
  ProfileSet set;
  set[Guid{1}].calls = UINT64_MAX - 1;
  set.Merge(set);
  EXPECT_EQ(set[Guid{1}].calls, UINT64_MAX);
}

// AddressSanitizer sees a name that has moved.
TEST(FunctionProfile, NamesStayValidHoweverTheSetGrows) {
  constexpr uint64_t kFunctions = 20000;
  ProfileSet set;
  const std::string_view before_its_symbol = set.NameOf(GuidOf("main"));
  const std::string_view symbol = set.NameOf(set.AddName(std::string("main")));
  std::vector<std::string_view> names;
  for (uint64_t i = 0; i < kFunctions; ++i) {
    ProfileSet other;
    other[other.AddName("f" + std::to_string(i))].inlined[{{}, Guid{i}}];
    set.Merge(other);
    names.push_back(set.NameOf(Guid{i}));
  }
  set.Flatten();
  ProfileSet moved = std::move(set);
  EXPECT_EQ(moved.functions().size(), 2 * kFunctions);
  EXPECT_EQ(before_its_symbol, "15822663052811949562");
  EXPECT_EQ(symbol, "main");
  for (uint64_t i = 0; i < kFunctions; ++i) {
    ASSERT_EQ(names[i], std::to_string(i));
    ASSERT_EQ(names[i].data(), moved.NameOf(Guid{i}).data());
  }
}

TEST(FunctionProfile, ReadsInliningUpToItsLimit) {
  ProfileSet set;
  FunctionProfile* innermost = &set[set.AddName("f")];
  for (int i = 0; i < kMaxInliningDepth; ++i) {
    innermost = &innermost->inlined[{{1, 2}, Guid{3}}];
  }
  const auto read = [&] {
    return ParseFunctionProfiles(FunctionProfilesText(set, Naming::kGuids), "");
  };
  EXPECT_EQ(read().functions(), set.functions());
  innermost->inlined[{}];
  EXPECT_THROW(read(), Error);
}

TEST(FunctionProfile, RefusesANameOfAnotherGuid) {
  EXPECT_THROW(
      ParseFunctionProfiles(R"({"format": 1, "functions": [{"guid": "1",
      "name": "f", "calls": 0, "lines": [], "inlined": []}]})",
                            ""),
      Error);
}

}  // namespace
}  // namespace origo
