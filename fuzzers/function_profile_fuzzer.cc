// Reads two function profiles, and merges and flattens them.

#include <string>
#include <string_view>
#include <vector>

#include "fuzzers/fuzz.h"
#include "tools/base/error.h"
#include "tools/profile/function_json.h"

namespace origo {
namespace {

ProfileSet ParseOrEmpty(std::string_view text) {
  try {
    return ParseFunctionProfiles(text, "input");
  } catch (const Error&) {
    return {};
  }
}

uint64_t Total(const ProfileSet& set) {
  uint64_t total = 0;
  for (const auto& [guid, profile] : set.functions()) {
    AddCount(total, profile.Total());
  }
  return total;
}

}  // namespace

void Fuzz(FuzzedDataProvider& input) {
  const std::string text = input.ConsumeRemainingBytesAsString();
  const size_t line_end = text.find('\n');
  ProfileSet first = ParseOrEmpty(text.substr(0, line_end));
  ProfileSet second = ParseOrEmpty(text.substr(line_end + 1));

  std::vector<std::pair<std::string_view, std::string>> names;
  for (const auto& [guid, profile] : first.functions()) {
    names.emplace_back(first.NameOf(guid), first.NameOf(guid));
  }
  uint64_t total = Total(first);
  AddCount(total, Total(second));

  // Flattening before the merge or after it comes to the same.
  ProfileSet flat;
  flat.Merge(second);
  flat.Flatten();
  flat.Merge(first);
  flat.Flatten();
  first.Merge(second);
  for (const Naming naming : {Naming::kSymbols, Naming::kGuids}) {
    Check(ParseFunctionProfiles(FunctionProfilesText(first, naming), "output")
              .functions() == first.functions());
  }
  first.Flatten();
  Check(first.functions() == flat.functions() && Total(first) == total);
  for (const auto& [name, copy] : names) Check(name == copy);
}

}  // namespace origo
