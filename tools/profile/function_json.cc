#include "tools/profile/function_json.h"

#include <charconv>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "tools/base/error.h"

namespace origo {
namespace {

using nlohmann::json;

constexpr int kFormat = 1;

json Describe(ProfileSet& set, Naming naming, Guid guid,
              const FunctionProfile& profile) {
  // A JSON number would lose the low bits in many readers.
  json result{{"guid", std::to_string(static_cast<uint64_t>(guid))},
              {"calls", profile.calls},
              {"lines", json::array()},
              {"inlined", json::array()}};
  if (naming == Naming::kSymbols && set.HasName(guid)) {
    result["name"] = set.NameOf(guid);
  }
  for (const auto& [line, count] : profile.lines) {
    result["lines"].push_back({line.offset, line.discriminator, count});
  }
  for (const auto& [call, callee] : profile.inlined) {
    result["inlined"].push_back({call.first.offset, call.first.discriminator,
                                 Describe(set, naming, call.second, callee)});
  }
  return result;
}

uint64_t Number(const json& value, uint64_t most = UINT64_MAX) {
  if (!value.is_number_unsigned() || value.get<uint64_t>() > most) {
    throw std::invalid_argument("a number is out of range");
  }
  return value.get<uint64_t>();
}

const json::array_t& List(const json& object, const char* key) {
  return object.at(key).get_ref<const json::array_t&>();
}

LineLocation LocationOf(const json& row) {
  return {static_cast<uint32_t>(Number(row.at(0), UINT16_MAX)),
          static_cast<uint32_t>(Number(row.at(1), UINT32_MAX))};
}

Guid ReadGuid(const json& function, ProfileSet& set) {
  const auto& text = function.at("guid").get_ref<const std::string&>();
  const char* end = text.data() + text.size();
  uint64_t number = 0;
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  if (rest != end || error != std::errc{}) {
    throw std::invalid_argument("a GUID is not a number");
  }
  if (function.contains("name") &&
      set.AddName(function["name"].get_ref<const std::string&>()) !=
          Guid{number}) {
    throw std::invalid_argument("a name does not match its GUID");
  }
  return Guid{number};
}

void Read(const json& function, int depth, ProfileSet& set,
          FunctionProfile& profile) {
  if (depth > kMaxInliningDepth) {
    throw std::invalid_argument(
        fmt::format("inlining goes deeper than {}", kMaxInliningDepth));
  }
  AddCount(profile.calls, Number(function.at("calls")));
  for (const json& row : List(function, "lines")) {
    AddCount(profile.lines[LocationOf(row)], Number(row.at(2)));
  }
  for (const json& row : List(function, "inlined")) {
    Read(row.at(2), depth + 1, set,
         profile.inlined[{LocationOf(row), ReadGuid(row.at(2), set)}]);
  }
}

}  // namespace

std::string FunctionProfilesText(ProfileSet& set, Naming naming) {
  json file{{"format", kFormat}, {"functions", json::array()}};
  for (const auto& [guid, profile] : set.functions()) {
    file["functions"].push_back(Describe(set, naming, guid, profile));
  }
  return file.dump() + "\n";
}

ProfileSet ParseFunctionProfiles(std::string_view text,
                                 const std::string& file) {
  ProfileSet set;
  try {
    const json parsed = json::parse(text);
    if (Number(parsed.at("format")) != kFormat) {
      throw std::invalid_argument("it has another format");
    }
    for (const json& function : List(parsed, "functions")) {
      Read(function, 0, set, set[ReadGuid(function, set)]);
    }
  } catch (const std::exception& error) {
    throw Error("cannot read {}: {}. Give a file that --function-profile wrote",
                file, error.what());
  }
  return set;
}

}  // namespace origo
