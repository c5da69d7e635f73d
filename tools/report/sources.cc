#include "tools/report/sources.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace origo {
namespace {

constexpr uintmax_t kMaxFileBytes = 32 << 20;
constexpr size_t kMaxLineBytes = 400;
constexpr uint32_t kContextLines = 2;

std::optional<SourceFile> Read(const fs::path& path) {
  std::error_code error;
  // Only a regular file has a size.
  const uintmax_t size = fs::file_size(path, error);
  if (error || size == 0 || size > kMaxFileBytes) return std::nullopt;
  std::istringstream text;
  try {
    text.str(ReadTextFile(path));
  } catch (const Error&) {
    return std::nullopt;
  }
  SourceFile file{{}, fs::last_write_time(path, error)};
  for (std::string line; std::getline(text, line);) {
    if (line.size() > kMaxLineBytes)
      line.replace(kMaxLineBytes, std::string::npos, "...");
    file.lines.push_back(Printable(line));
  }
  return file;
}

}  // namespace

Excerpt ExcerptOf(const SourceFile& file, uint32_t line) {
  if (line == 0 || line > file.lines.size()) return {};
  const uint32_t first = line - std::min(line - 1, kContextLines);
  const size_t last = std::min<size_t>(line + kContextLines, file.lines.size());
  return {first, {file.lines.begin() + first - 1, file.lines.begin() + last}};
}

Sources::Sources(std::vector<fs::path> roots) : roots_(std::move(roots)) {
  for (const fs::path& root : roots_) {
    if (!fs::is_directory(root)) {
      throw Error("{} is not a folder. Give --sources the top of a source tree",
                  root.string());
    }
  }
}

std::optional<SourceFile> Sources::Search(const fs::path& path) const {
  const std::string whole = "/" + path.relative_path().string();
  for (size_t slash = 0; slash != std::string::npos;
       slash = whole.find('/', slash + 1)) {
    for (const fs::path& root : roots_) {
      if (auto file = Read(root / whole.substr(slash + 1))) return file;
    }
  }
  return Read(path);
}

const SourceFile* Sources::Find(const std::string& path) {
  if (path.empty()) return nullptr;
  const auto [entry, is_new] = files_.try_emplace(path);
  if (is_new) entry->second = Search(path);
  return entry->second ? &*entry->second : nullptr;
}

std::vector<std::string> Sources::Missing() const {
  std::vector<std::string> missing;
  for (const auto& [path, file] : files_) {
    if (!file) missing.push_back(path);
  }
  return missing;
}

}  // namespace origo
