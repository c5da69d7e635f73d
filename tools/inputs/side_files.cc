#include "tools/inputs/side_files.h"

#include <ini.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <limits>

#include "tools/base/error.h"

namespace origo {
namespace {

std::optional<fs::path> IfPresent(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error) ? std::optional(path) : std::nullopt;
}

void AddSanitizerOption(const std::string& name, const std::string& value,
                        std::string& options) {
  // A sanitizer ends a value at any of these, unless it is quoted.
  const bool quote = value.find_first_of(" \t,:") != std::string::npos &&
                     value.find_first_of("\"'") != 0;
  options += fmt::format("{0}{1}={2}{3}{2}", options.empty() ? "" : ":", name,
                         quote ? "\"" : "", value);
}

// inih's callback. Returns zero for a bad line.
int AddOption(void* result, const char* section_name, const char* name,
              const char* value) {
  SideFiles& files = *static_cast<SideFiles*>(result);
  const std::string section = boost::to_upper_copy<std::string>(section_name);
  const std::string key = boost::to_lower_copy<std::string>(name);
  if (section.empty() || key.empty()) return 0;
  if (section == "LIBFUZZER" && key == "dict") {
    files.dictionary = value;
  } else if (section == "LIBFUZZER") {
    files.libfuzzer_flags.emplace_back(key, value);
  } else if (section == "MSAN" || section == "ASAN" || section == "UBSAN") {
    AddSanitizerOption(key, value,
                       files.sanitizer_options[section + "_OPTIONS"]);
  } else if (section == "ENV") {
    files.environment[name] = value;
  }
  return 1;
}

// Debian's inih takes its settings from variables.
void ConfigureParser() {
  static char comment_marks[] = "#;";
  ini_inline_comment_prefixes = comment_marks;
  ini_allow_multiline = false;
  ini_use_stack = false;
  ini_allow_realloc = true;
  ini_max_line = std::numeric_limits<int>::max();
}

SideFiles ReadOptions(const fs::path& path) {
  const std::string text = ReadTextFile(path);
  if (text.find('\0') != std::string::npos) {
    throw Error("{} is not UTF-8 text; save it as UTF-8", path.string());
  }
  ConfigureParser();
  SideFiles files;
  if (const int line = ini_parse_string(text.c_str(), AddOption, &files)) {
    throw Error(
        "{}: line {} is not an option; write `name = value` under a heading "
        "such as [libfuzzer]",
        path.string(), line);
  }
  if (files.dictionary) {
    files.dictionary = path.parent_path() / *files.dictionary;
    std::error_code error;
    if (!fs::is_regular_file(*files.dictionary, error)) {
      throw Error("{} names the dictionary {}, which is missing; copy it there",
                  path.string(), files.dictionary->string());
    }
  }
  return files;
}

}  // namespace

SideFiles ReadSideFiles(const fs::path& target) {
  const std::optional<fs::path> options =
      IfPresent(target.string() + ".options");
  SideFiles files = options ? ReadOptions(*options) : SideFiles();
  if (!files.dictionary)
    files.dictionary = IfPresent(target.string() + ".dict");
  files.seed_corpus = IfPresent(target.string() + "_seed_corpus.zip");
  return files;
}

}  // namespace origo
