#include "tools/profile/line_profile.h"

#include <algorithm>
#include <functional>
#include <string_view>
#include <tuple>

#include "runtime/cache/profiling.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/findings/names.h"
#include "tools/target/elf_file.h"

namespace origo {

LineLocation LineProfile::Place::Location() const {
  return {(line - function->line) & UINT16_MAX, discriminator};
}

void LineProfile::Describe(Unit& unit, const Json& description) {
  description.at("files").get_to(unit.files);
  for (const Json& row : description.at("functions")) {
    unit.functions.push_back({row.at(0), &unit.files.at(row.at(1)), row.at(2)});
  }
  unit.places.reserve(description.at("places").size());
  for (const Json& row : description.at("places")) {
    unit.places.push_back(
        {&unit.functions.at(row.at(0)), &unit.files.at(row.at(1)), row.at(2),
         row.at(3), row.at(4) < 0 ? nullptr : &unit.places.at(row.at(4))});
  }
  for (const bool is_entry : {false, true}) {
    for (const Json& row : description.at(is_entry ? "entries" : "lines")) {
      counted_.push_back({&unit.places.at(row.at(1)),
                          &unit.counters[row.at(0).get<uint64_t>()], is_entry});
    }
  }
}

void LineProfile::AddModule(const std::string& module) {
  const auto [units, is_new] = modules_.try_emplace(module);
  const auto file = is_new ? ElfFile::Open(module) : std::nullopt;
  const auto section = file ? file->Section(kLinesSection) : std::nullopt;
  if (!section) return;
  const std::string text =
      ReadFile(module).substr(section->file_offset, section->size);
  try {
    for (size_t start = 0;
         (start = text.find_first_not_of('\0', start)) != std::string::npos;) {
      const std::string_view description = &text[start];
      Describe(units->second[section->start + start], ParseJson(description));
      start += description.size();
    }
  } catch (const std::exception& error) {
    throw Error("the line tables of {} are damaged: {}. Build it again", module,
                error.what());
  }
}

void LineProfile::Add(const CodeAddress& unit, uint64_t counter,
                      uint64_t count) {
  AddModule(unit.module);
  std::map<uint64_t, Unit>& units = modules_.at(unit.module);
  if (const auto found = units.find(unit.offset); found != units.end()) {
    AddCount(found->second.counters[counter], count);
  }
}

ProfileSet LineProfile::Functions() const {
  ProfileSet set;
  std::vector<const Place*> places;
  for (const auto& [place, count, is_entry] : counted_) {
    for (places = {place}; places.back()->caller != nullptr;) {
      places.push_back(places.back()->caller);
    }
    FunctionProfile* profile = nullptr;
    for (size_t i = places.size(); i-- > 0;) {
      const Guid guid = set.AddName(places[i]->function->symbol);
      profile = profile == nullptr
                    ? &set[guid]
                    : &profile->inlined[{places[i + 1]->Location(), guid}];
    }
    AddCount(is_entry ? profile->calls : profile->lines[place->Location()],
             *count);
  }
  return set;
}

Json LineProfile::Coverage() const {
  // A line's count in one function is that of its busiest block.
  using Key = std::tuple<std::string_view, uint32_t, std::string_view>;
  std::map<Key, std::map<uint32_t, uint64_t>> blocks;
  std::map<Key, uint64_t> calls;
  for (const auto& [place, count, is_entry] : counted_) {
    if (IsStandardLibrary("", *place->file)) continue;
    const Key key{*place->file, place->line, place->function->symbol};
    AddCount(is_entry ? calls[key] : blocks[key][place->discriminator], *count);
  }
  nlohmann::json files = nlohmann::json::object();
  for (const auto& [key, counts] : blocks) {
    const auto& [file, line, symbol] = key;
    nlohmann::json& sum = files[std::string(file)][std::to_string(line)];
    uint64_t count = 0;
    for (const auto& [block, runs] : counts) count = std::max(count, runs);
    if (!sum.is_null()) AddCount(count, sum);
    sum = count;
  }
  Json functions = Json::array();
  for (const auto& [key, count] : calls) {
    const auto& [file, line, symbol] = key;
    functions.push_back({{"function", FunctionName(symbol)},
                         {"file", file},
                         {"line", line},
                         {"calls", count}});
  }
  return {{"files", files}, {"functions", std::move(functions)}};
}

std::string CoverageTable(const Json& coverage, size_t top) {
  std::multimap<uint64_t, const Json*, std::greater<>> by_calls;
  for (const Json& function : coverage.at("functions")) {
    by_calls.emplace(function.at("calls").get<uint64_t>(), &function);
  }
  std::string text = fmt::format("{:>14}  function\n", "calls");
  for (const auto& [calls, function] : by_calls) {
    if (calls == 0 || top-- == 0) break;
    text += fmt::format("{:>14}  {} at {}:{}\n", calls,
                        function->at("function").get<std::string>(),
                        function->at("file").get<std::string>(),
                        function->at("line").get<uint32_t>());
  }
  size_t lines = 0;
  size_t unreached = 0;
  for (const Json& file : coverage.at("files")) {
    lines += file.size();
    unreached += std::count(file.begin(), file.end(), 0);
  }
  return Printable(
      fmt::format("{}\n{} of {} lines ran.\n", text, lines - unreached, lines));
}

}  // namespace origo
