#include "tools/report/profiles.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>

#include "tools/base/error.h"
#include "tools/base/log.h"
#include "tools/profile/stored.h"

namespace origo {
namespace {

// Calls `use` with the newest profile of `kind`, if there is one.
void WithProfile(const State& state, const std::string& target,
                 const char* kind,
                 const std::function<void(const Json&)>& use) {
  try {
    if (const auto profile = NewestProfile(state, target, kind)) use(*profile);
  } catch (const Json::exception& error) {
    Log(Severity::kWarning, "skipping the damaged {} profile in {}: {}", kind,
        state.FolderOf(target).string(), error.what());
  }
}

uint64_t Count(const Json& object, const char* key) { return object.at(key); }
std::string Text(const Json& object, const char* key) { return object.at(key); }

Json HeapJson(const Json& profile) {
  Json sites = Json::array();
  for (const Json& site : profile.at("sites")) {
    Json functions = Json::array();
    for (const Json& frame : site.at("frames"))
      functions.push_back(Text(frame, "function"));
    sites.push_back({{"functions", std::move(functions)},
                     {"allocations", Count(site, "allocations")},
                     {"bytes", Count(site, "bytes")},
                     {"accesses", Count(site, "accesses")}});
  }
  return {{"inputs", Count(profile, "inputs")}, {"sites", std::move(sites)}};
}

Json LinesJson(const Json& profile, Sources& sources) {
  Json files = Json::array();
  for (const auto& [file, counts] : profile.at("files").items()) {
    if (!counts.is_object()) continue;
    const SourceFile* source = sources.Find(file);
    files.push_back(
        {{"file", file},
         {"counts", counts},
         {"source", source == nullptr ? Json() : Json(source->lines)}});
  }
  return {{"inputs", Count(profile, "inputs")}, {"files", std::move(files)}};
}

Json CostJson(const Json& profile) {
  Json differences = Json::array();
  for (const Json& each : profile.at("differences")) {
    differences.push_back({{"function", Text(each, "function")},
                           {"metric", Text(each, "metric")},
                           {"before", Count(each, "before")},
                           {"after", Count(each, "after")},
                           {"input", Text(each, "input")},
                           {"failed", each.at("failed").get<bool>()}});
  }
  return {{"inputs", Count(profile, "inputs")},
          {"not_compared", profile.at("not_compared").size()},
          {"missing", Count(profile, "missing")},
          {"differences", std::move(differences)}};
}

// LCOV has no way to quote a line end.
std::string OneLine(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

struct LcovFunction {
  uint64_t line = 0;
  uint64_t calls = 0;
};

std::string LcovRecord(const std::string& file, const Json& counts,
                       const std::map<std::string, LcovFunction>& functions) {
  std::string text = fmt::format("SF:{}\n", OneLine(file));
  size_t called = 0;
  for (const auto& [name, function] : functions) {
    text += fmt::format("FN:{1},{0}\nFNDA:{2},{0}\n", name, function.line,
                        function.calls);
    called += function.calls != 0;
  }
  text += fmt::format("FNF:{}\nFNH:{}\n", functions.size(), called);
  size_t hit = 0;
  for (const auto& [line, count] : counts.items()) {
    text += fmt::format("DA:{},{}\n", OneLine(line), count.get<uint64_t>());
    hit += count != 0;
  }
  return text +
         fmt::format("LF:{}\nLH:{}\nend_of_record\n", counts.size(), hit);
}

std::string LcovTest(std::string name, const Json& profile) {
  // Overloads share a name, and LCOV tells functions apart by name.
  std::map<std::string, std::map<std::string, LcovFunction>> by_file;
  for (const Json& each : profile.at("functions")) {
    auto& functions = by_file[Text(each, "file")];
    std::string function = OneLine(Text(each, "function"));
    const uint64_t line = Count(each, "line");
    if (functions.contains(function) && functions[function].line != line)
      function += fmt::format(" at {}", line);
    functions[function].line = line;
    functions[function].calls += Count(each, "calls");
  }
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; },
      '_');
  std::string text;
  for (const auto& [file, counts] : profile.at("files").items()) {
    text +=
        fmt::format("TN:{}\n{}", name, LcovRecord(file, counts, by_file[file]));
  }
  return text;
}

}  // namespace

Json ProfilesJson(const State& state, const std::string& target,
                  Sources& sources) {
  Json json = Json::object();
  WithProfile(state, target, "heap",
              [&](const Json& profile) { json["heap"] = HeapJson(profile); });
  WithProfile(state, target, "lines", [&](const Json& profile) {
    json["lines"] = LinesJson(profile, sources);
  });
  WithProfile(state, target, "cost",
              [&](const Json& profile) { json["cost"] = CostJson(profile); });
  return json;
}

std::string LcovText(const State& state) {
  std::string text;
  for (const std::string& target : state.Targets()) {
    WithProfile(state, target, "lines", [&](const Json& profile) {
      text += LcovTest(target, profile);
    });
  }
  if (!text.empty()) return text;
  throw Error(
      "{} holds no line profile. Build the target with -fline-profile, and run "
      "origo profile on it",
      state.folder().string());
}

}  // namespace origo
