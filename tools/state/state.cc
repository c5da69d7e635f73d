#include "tools/state/state.h"

#include <algorithm>
#include <cstdio>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace origo {
namespace {

// Not hidden, because CI systems leave hidden files out of artifacts.
constexpr char kFormatFile[] = "FORMAT";

// Within a folder, what a record names comes before the record.
void CopyMissing(const fs::path& from, const fs::path& to,
                 const State::OnFile& on_file) {
  std::vector<fs::path> entries = ListFolder(from);
  std::ranges::partition(entries, [](const fs::path& path) {
    return path.extension() != ".json";
  });
  for (const fs::path& entry : entries) {
    const fs::path copy = to / entry.filename();
    if (fs::is_directory(entry)) {
      CopyMissing(entry, copy, on_file);
      continue;
    }
    const bool is_missing = !fs::exists(copy) && fs::is_regular_file(entry);
    if (is_missing) WriteFile(copy, ReadFile(entry));
    on_file(is_missing);
  }
}

}  // namespace

State::State(const fs::path& folder)
    : folder_(fs::absolute(folder).lexically_normal()) {}

State State::Open(const fs::path& folder) {
  const fs::path marker = folder / kFormatFile;
  if (!fs::exists(marker)) {
    throw Error(
        "{} is not a state folder. Run origo fuzz first, or give --state",
        folder.string());
  }
  int format = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  if (std::sscanf(ReadTextFile(marker).c_str(), "origo state %9d", &format) !=
      1) {
    throw Error("{} is damaged. It should say 'origo state {}'",
                marker.string(), kFormat);
  }
  if (format > kFormat) {
    throw Error(
        "{} has state format {}, and this Origo reads up to format {}. Use a "
        "newer Origo",
        folder.string(), format, kFormat);
  }
  return State(folder);
}

State State::OpenOrCreate(const fs::path& folder) {
  WriteOnce(folder / kFormatFile, fmt::format("origo state {}\n", kFormat));
  return Open(folder);
}

std::vector<std::string> State::Targets() const {
  std::vector<std::string> targets;
  for (const fs::path& entry : ListFolder(folder_)) {
    if (fs::is_directory(entry)) targets.push_back(entry.filename());
  }
  return targets;
}

std::vector<Input> State::Corpus(const std::string& target) const {
  const fs::path corpus = FolderOf(target) / "corpus";
  return fs::exists(corpus) ? ReadInputs({corpus}) : std::vector<Input>{};
}

void State::AddToCorpus(const std::string& target,
                        std::string_view input) const {
  WriteOnce(FolderOf(target) / "corpus" / Sha1(input), input);
}

void State::Merge(const State& other, const OnFile& on_file) const {
  CopyMissing(other.folder_, folder_, on_file);
}

std::vector<fs::path> ListFolder(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!fs::is_directory(folder)) return entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!IsPartialFile(entry.path())) entries.push_back(entry.path());
  }
  std::ranges::sort(entries, {}, &fs::path::native);
  return entries;
}

void WriteOnce(const fs::path& path, std::string_view content) {
  std::error_code error;
  if (!fs::exists(path, error)) WriteFile(path, content);
}

}  // namespace origo
