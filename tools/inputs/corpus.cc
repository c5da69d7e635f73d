#include "tools/inputs/corpus.h"

#include <sys/stat.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cerrno>
#include <set>
#include <utility>

#include "tools/base/error.h"
#include "tools/inputs/zip.h"

namespace origo {
namespace {

// Whether `code` means that a name leads nowhere.
bool IsGone(int code) {
  return code == ENOENT || code == ENOTDIR || code == ELOOP;
}

Input ReadInput(const fs::path& path) {
  return {path,
          ReadFile(path, [&](uint64_t size) { CheckInputSize(path, size); })};
}

struct Entry {
  std::string path;
  bool is_file;
};

std::vector<Entry> SortedEntries(const fs::path& folder) {
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unknown;
    entries.push_back({entry->path(), entry->is_regular_file(unknown)});
  }
  if (error && !IsGone(error.value())) {
    throw Error("cannot read {}: {}", folder.string(), error.message());
  }
  std::ranges::sort(entries, {}, &Entry::path);
  return entries;
}

class FolderReader {
 public:
  explicit FolderReader(std::vector<Input>& inputs) : inputs_(inputs) {}

  void Read(const fs::path& root) {
    // A link to a folder above the root is a loop too.
    struct stat status;
    for (fs::path above = root;
         stat(above.c_str(), &status) == 0 && IsFirstVisit(status);) {
      above /= "..";
    }
    ReadFolder(root);
  }

 private:
  bool IsFirstVisit(const struct stat& folder) {
    return visited_.emplace(folder.st_dev, folder.st_ino).second;
  }

  void ReadFolder(const fs::path& folder) {
    for (const auto& [path, is_file] : SortedEntries(folder)) {
      if (is_file) {
        ReadFileInFolder(path);
      } else {
        ReadIfFolder(path);
      }
    }
  }

  void ReadIfFolder(const fs::path& path) {
    struct stat status;
    if (stat(path.c_str(), &status) != 0) {
      if (IsGone(errno)) return;
      throw SystemError("cannot read {}", path.string());
    }
    if (S_ISDIR(status.st_mode) && IsFirstVisit(status)) ReadFolder(path);
  }

  void ReadFileInFolder(const fs::path& path) {
    if (IsPartialFile(path)) return;
    try {
      inputs_.push_back(ReadInput(path));
    } catch (const Error&) {
      struct stat status;
      if (stat(path.c_str(), &status) == 0 || !IsGone(errno)) throw;
    }
  }

  std::vector<Input>& inputs_;
  std::set<std::pair<dev_t, ino_t>> visited_;
};

}  // namespace

std::vector<Input> ReadInputs(const std::vector<fs::path>& paths) {
  std::vector<Input> inputs;
  for (const fs::path& path : paths) {
    struct stat status;
    if (stat(path.c_str(), &status) != 0) {
      throw SystemError("cannot read {}", path.string());
    }
    if (S_ISDIR(status.st_mode)) {
      FolderReader(inputs).Read(path);
    } else if (!S_ISREG(status.st_mode)) {
      throw Error("{} is not a file or a folder; save the input in a file",
                  path.string());
    } else if (boost::iends_with(path.native(), ".zip")) {
      ReadZip(path, inputs);
    } else {
      inputs.push_back(ReadInput(path));
    }
  }
  return inputs;
}

}  // namespace origo
