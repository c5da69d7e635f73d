#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "ci/gate/formats.h"
#include "tools/base/json.h"
#include "tools/base/text.h"

namespace origo {
namespace {

constexpr char kRoot[] = "%SRCROOT%";
constexpr char kSchema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";

// In a SARIF message, [text](target) is a link and {0} is a placeholder.
Json Message(std::string_view raw) {
  const std::string_view escaped =
      raw.find("](") == std::string::npos ? "" : "[]\\";
  std::string text;
  for (const char each : Printable(raw)) {
    if (escaped.find(each) != std::string::npos) text += '\\';
    if (each == '{' || each == '}') text += each;
    text += each;
  }
  return {{"text", text}};
}

std::string UriPath(std::string_view path) {
  std::string uri;
  for (const char each : path) {
    const auto byte = static_cast<unsigned char>(each);
    if (std::isalnum(byte) != 0 ||
        std::string_view("/-._~").find(each) != std::string::npos) {
      uri += each;
    } else {
      uri += fmt::format("%{:02X}", byte);
    }
  }
  return uri;
}

// Debug information gives a point, so a region is one character wide.
Json Physical(std::string_view path, const SourceFrame& frame) {
  const uint32_t line = std::max(frame.line, 1U);
  const uint32_t column = std::max(frame.column, 1U);
  const Json artifact =
      path.starts_with('/')
          ? Json{{"uri", "file://" + UriPath(path)}}
          : Json{{"uri", UriPath(path)}, {"uriBaseId", kRoot}};
  return {{"artifactLocation", artifact},
          {"region",
           {{"startLine", line},
            {"startColumn", column},
            {"endLine", line},
            {"endColumn", column + 1}}}};
}

// The innermost frame that lies in the repository, or else the innermost. Every
// location needs a file, so without line tables the target stands in.
Json Location(const Stack& stack, const Verdict& verdict,
              const Repository& repository) {
  auto frame = std::ranges::find_if(stack, [&](const SourceFrame& each) {
    return repository.PathOf(each.file).has_value();
  });
  if (frame == stack.end()) frame = stack.begin();
  if (frame == stack.end() || frame->file.empty())
    return {{"physicalLocation", Physical(verdict.target, {})}};
  const std::string path = repository.PathOf(frame->file).value_or(frame->file);
  const Json function = {{"fullyQualifiedName", Printable(frame->function)},
                         {"kind", "function"}};
  return {{"physicalLocation", Physical(path, *frame)},
          {"logicalLocations", Json::array({function})}};
}

// From the origin to the use.
Json CodeFlows(const Sighting& sighting, const Verdict& verdict,
               const Repository& repository) {
  Json steps = Json::array();
  const auto add = [&](const Stack& stack, std::string_view what) {
    if (stack.empty()) return;
    Json location = Location(stack, verdict, repository);
    location["message"] =
        Message(fmt::format("{} in {}", what, stack.front().function));
    steps.push_back({{"location", location}});
  };
  add(sighting.origin, sighting.variable.empty()
                           ? "Created"
                           : fmt::format("'{}' is created", sighting.variable));
  add(sighting.freed, "Freed");
  for (size_t i = sighting.copies.size(); i-- > 0;)
    add(sighting.copies[i], "Stored");
  add(sighting.use, "Used");
  const Json thread = {{"locations", steps}};
  const Json flow = {{"threadFlows", Json::array({thread})}};
  return Json::array({flow});
}

Json Rule(const std::string& id) {
  return {{"id", id},
          {"shortDescription", Message(id)},
          {"fullDescription",
           Message(fmt::format("An input to a fuzz target shows: {}.", id))},
          {"help", Message("Run the command in the message to reproduce it. "
                           "Fix it, or accept it with origo gate --update.")},
          {"defaultConfiguration", {{"level", "error"}}}};
}

Json ToJson(const Result& result, const Verdict& verdict,
            const Repository& repository) {
  std::string text = result.title + ".";
  if (!result.note.empty()) text += " " + result.note;
  if (!result.command.empty()) text += "\nTo reproduce: " + result.command;
  const Sighting& sighting = result.sighting;
  Json json = {
      {"ruleId", result.rule},
      {"level", result.fails ? "error" : "note"},
      {"baselineState",
       result.standing == Standing::kNew ? "new" : "unchanged"},
      {"message", Message(text)},
      {"locations", Json::array({Location(sighting.use, verdict, repository)})},
      {"partialFingerprints",
       {{"primaryLocationLineHash", result.fingerprint},
        {"origoFinding/v1", result.id}}},
      {"properties",
       {{"reproduce", result.command}, {"report", Printable(result.details)}}}};
  if (!sighting.origin.empty())
    json["codeFlows"] = CodeFlows(sighting, verdict, repository);
  return json;
}

}  // namespace

std::string SarifText(const Verdict& verdict, const Repository& repository) {
  Json rules = Json::array();
  Json results = Json::array();
  for (const Result& result : ResultsOf(verdict)) {
    // Code scanning closes an alert when its result is gone.
    if (result.standing == Standing::kFixed) continue;
    const Json rule = Rule(result.rule);
    const auto index = std::distance(
        rules.begin(), std::find(rules.begin(), rules.end(), rule));
    rules[index] = rule;
    results.push_back(ToJson(result, verdict, repository));
    results.back()["ruleIndex"] = index;
  }
  const Json invocation = {{"executionSuccessful", true}};
  const Json run = {
      {"tool", {{"driver", {{"name", "Origo"}, {"rules", rules}}}}},
      {"automationDetails", {{"id", fmt::format("origo/{}/", verdict.target)}}},
      {"invocations", Json::array({invocation})},
      {"originalUriBaseIds",
       {{kRoot, {{"description", Message("The root of the repository.")}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", results}};
  return JsonText({{"$schema", kSchema},
                   {"version", "2.1.0"},
                   {"runs", Json::array({run})}});
}

}  // namespace origo
