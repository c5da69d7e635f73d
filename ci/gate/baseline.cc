#include "ci/gate/baseline.h"

#include <set>
#include <string_view>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/json.h"
#include "tools/base/text.h"
#include "tools/findings/identity.h"
#include "tools/state/state.h"

namespace origo {
namespace {

constexpr char kHeadFile[] = "baseline.json";
constexpr char kEntryFile[] = "finding.json";
constexpr char kCostFolder[] = "cost";
constexpr std::string_view kInputSuffix = ".input";
constexpr std::string_view kUnreplayedSuffix = ".unreplayed.input";
constexpr size_t kHashDigits = 16;
constexpr char kAttributes[] = "*.input -text\n";

bool IsHexadecimal(std::string_view text, size_t digits) {
  return text.size() == digits &&
         text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string InputName(const std::string& bytes, bool replays) {
  return Sha1(bytes)
      .substr(0, kHashDigits)
      .append(replays ? kInputSuffix : kUnreplayedSuffix);
}

// The files that a baseline owns in a folder of its own, if it is a finding's.
std::vector<fs::path> OwnFiles(const fs::path& folder) {
  if (!IsHexadecimal(folder.filename().native(), kIdDigits) ||
      !fs::is_directory(folder)) {
    return {};
  }
  std::vector<fs::path> files = ListFolder(folder);
  std::erase_if(files, [](const fs::path& file) {
    const std::string name = file.filename();
    return name != kEntryFile &&
           !(name.ends_with(kInputSuffix) &&
             IsHexadecimal(name.substr(0, name.find('.')), kHashDigits));
  });
  return files;
}

Error Damaged(const fs::path& path, std::string_view why) {
  return Error(
      "the baseline is damaged at {}: {}. Restore it from version control",
      path.string(), why);
}

Stack StackOf(const Json& functions) {
  Stack stack;
  for (const std::string& function : functions.get<std::vector<std::string>>())
    stack.emplace_back().function = function;
  return stack;
}

Json ToJson(const BaselineEntry& entry) {
  const Sighting& sighting = entry.sighting;
  Json json = {{"kind", sighting.kind},
               {"sanitizer", sighting.sanitizer},
               {"use", FunctionsOf(sighting.use)},
               {"origin", FunctionsOf(sighting.origin)},
               {"variable", sighting.variable}};
  if (sighting.IsOverLimit()) json["limit"] = entry.limit;
  return json;
}

BaselineEntry ReadEntry(const fs::path& folder) {
  const fs::path path = folder / kEntryFile;
  if (!fs::exists(path)) throw Damaged(path, "the file is missing");
  BaselineEntry entry;
  Sighting& sighting = entry.sighting;
  try {
    const Json json = ParseJson(ReadTextFile(path));
    sighting.id = folder.filename();
    sighting.kind = json.at("kind");
    sighting.sanitizer = json.at("sanitizer");
    sighting.use = StackOf(json.at("use"));
    sighting.origin = StackOf(json.at("origin"));
    sighting.variable = json.at("variable");
    if (sighting.IsOverLimit()) entry.limit = json.at("limit");
  } catch (const Json::exception& error) {
    throw Damaged(path, error.what());
  }
  for (const fs::path& file : OwnFiles(folder)) {
    if (file == path) continue;
    const std::string bytes = ReadFile(file);
    const bool replays = !file.native().ends_with(kUnreplayedSuffix);
    if (file.filename() != InputName(bytes, replays)) {
      throw Damaged(file,
                    "the input has changed, as when line ends are converted");
    }
    entry.inputs[bytes] = {replays, fs::absolute(file).lexically_normal()};
  }
  if (entry.inputs.empty()) throw Damaged(folder, "the finding has no input");
  return entry;
}

std::string ReadSanitizer(const fs::path& head) {
  try {
    const Json json = ParseJson(ReadTextFile(head));
    if (const int format = json.at("format"); format != Baseline::kFormat) {
      throw Error(
          "{} has format {}, and this Origo reads format {}. Upgrade it",
          head.string(), format, Baseline::kFormat);
    }
    std::string sanitizer = json.at("sanitizer");
    if (sanitizer.empty()) throw Damaged(head, "it names no sanitizer");
    return sanitizer;
  } catch (const Json::exception& error) {
    throw Damaged(head, error.what());
  }
}

// git keeps no empty folder, so one with only a dot file counts as empty.
void RequireEmpty(const fs::path& folder) {
  for (const fs::path& path : ListFolder(folder)) {
    const std::string name = path.filename();
    if (name.starts_with('.') || name == kCostFolder) continue;
    if (!OwnFiles(path).empty())
      throw Damaged(folder / kHeadFile, "the file is missing");
    throw Error(
        "{} is not a baseline: it holds {} and no {}. Give a baseline or an "
        "empty folder",
        folder.string(), name, kHeadFile);
  }
}

void WriteText(const fs::path& path, const std::string& text) {
  if (!fs::exists(path) || ReadTextFile(path) != text) WriteFile(path, text);
}

void KeepGitFromConvertingInputs(const fs::path& path) {
  std::string text = fs::exists(path) ? ReadTextFile(path) : "";
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  if (text.find(kAttributes) == std::string::npos)
    WriteFile(path, text + kAttributes);
}

}  // namespace

Baseline ReadBaseline(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw Error("there is no baseline folder {}. --update makes one",
                folder.string());
  }
  Baseline baseline;
  if (!fs::exists(fs::symlink_status(folder / kHeadFile))) {
    RequireEmpty(folder);
    return baseline;
  }
  baseline.sanitizer = ReadSanitizer(folder / kHeadFile);
  for (const fs::path& path : ListFolder(folder)) {
    if (!OwnFiles(path).empty())
      baseline.entries[path.filename()] = ReadEntry(path);
  }
  return baseline;
}

void WriteBaseline(const fs::path& folder, const Baseline& baseline) {
  WriteText(folder / kHeadFile, JsonText({{"format", Baseline::kFormat},
                                          {"sanitizer", baseline.sanitizer}}));
  KeepGitFromConvertingInputs(folder / ".gitattributes");
  std::set<fs::path> kept;
  for (const auto& [id, entry] : baseline.entries) {
    const auto keep = [&, &finding = id](const std::string& name) {
      return *kept.insert(folder / finding / name).first;
    };
    for (const auto& [bytes, input] : entry.inputs) {
      WriteOnce(keep(InputName(bytes, input.replays)), bytes);
    }
    WriteText(keep(kEntryFile), JsonText(ToJson(entry)));
  }
  for (const fs::path& finding : ListFolder(folder)) {
    for (const fs::path& file : OwnFiles(finding)) {
      if (kept.contains(file)) continue;
      fs::remove(file);
      if (fs::is_empty(finding)) fs::remove(finding);
    }
  }
}

}  // namespace origo
