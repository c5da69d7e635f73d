// The state folder; docs/formats.md describes it. Every file is named by its
// content and written by rename, so campaigns can share a folder, a kill leaves
// it whole, and the union of two folders is a valid one.

#ifndef ORIGO_TOOLS_STATE_STATE_H_
#define ORIGO_TOOLS_STATE_STATE_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/base/files.h"
#include "tools/inputs/corpus.h"

namespace origo {

class State {
 public:
  static constexpr int kFormat = 1;

  // Both refuse a newer format. Open also refuses what is no state folder.
  static State Open(const fs::path& folder);
  static State OpenOrCreate(const fs::path& folder);

  const fs::path& folder() const { return folder_; }
  fs::path FolderOf(const std::string& target) const {
    return folder_ / target;
  }
  std::vector<std::string> Targets() const;

  // Each input is named by its path.
  std::vector<Input> Corpus(const std::string& target) const;
  void AddToCorpus(const std::string& target, std::string_view input) const;

  // Copies the files that this folder lacks. Calls `on_file` after each file of
  // `other`; the folder stays valid if that throws.
  using OnFile = std::function<void(bool was_missing)>;
  void Merge(const State& other, const OnFile& on_file) const;

 private:
  explicit State(const fs::path& folder);

  fs::path folder_;
};

// The entries of `folder`, sorted, without leftovers. None if it is missing.
std::vector<fs::path> ListFolder(const fs::path& folder);

// Writes a file that is named by its content, unless it is there.
void WriteOnce(const fs::path& path, std::string_view content);

}  // namespace origo

#endif  // ORIGO_TOOLS_STATE_STATE_H_
