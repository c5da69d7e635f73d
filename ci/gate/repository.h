// Turns the paths in debug information into paths within a repository.

#ifndef ORIGO_CI_GATE_REPOSITORY_H_
#define ORIGO_CI_GATE_REPOSITORY_H_

#include <optional>
#include <string>

#include "tools/base/files.h"
#include "tools/findings/sighting.h"

namespace origo {

class Repository {
 public:
  // Without `root`, the git work tree around the current folder, or else that
  // around each file, or else the current folder. Throws an Error if `root` is
  // no folder.
  explicit Repository(const std::optional<fs::path>& root);

  // Nothing for a file elsewhere, such as a system header.
  std::optional<std::string> PathOf(const std::string& file) const;

  // As SourceFrame::Place, relative if it can be.
  std::string PlaceOf(SourceFrame frame) const;

 private:
  std::optional<fs::path> root_;
};

}  // namespace origo

#endif  // ORIGO_CI_GATE_REPOSITORY_H_
