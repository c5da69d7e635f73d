#include "ci/gate/repository.h"

#include <system_error>

#include "tools/base/error.h"

namespace origo {
namespace {

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

std::optional<std::string> Within(const fs::path& folder,
                                  const fs::path& path) {
  const fs::path relative = path.lexically_relative(folder);
  if (relative.empty() || *relative.begin() == "..") return std::nullopt;
  return relative;
}

std::optional<fs::path> WorkTreeOf(fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (Exists(folder / ".git")) return folder;
  }
  return std::nullopt;
}

}  // namespace

Repository::Repository(const std::optional<fs::path>& root) {
  if (root && !fs::is_directory(*root)) {
    throw Error("the source root {} is not a folder", root->string());
  }
  root_ = root ? fs::canonical(*root) : WorkTreeOf(fs::current_path());
}

std::optional<std::string> Repository::PathOf(const std::string& file) const {
  if (file.empty()) return std::nullopt;
  const fs::path path = fs::path(file).lexically_normal();
  // Bazel compiles in the root of a workspace, and calls it this.
  if (auto relative = Within("/proc/self/cwd", path)) return relative;
  const fs::path root =
      root_ ? *root_
            : WorkTreeOf(fs::absolute(path)).value_or(fs::current_path());
  if (auto relative = Within(root, path)) return relative;
  if (path.is_absolute() && Exists(path))
    return Within(root, fs::canonical(path));
  // It was built in another checkout: the longest tail that this one has.
  for (auto start = path.begin(); start != path.end(); ++start) {
    if (*start == "/" || *start == "..") continue;
    fs::path tail;
    for (auto part = start; part != path.end(); ++part) tail /= *part;
    if (Exists(root / tail)) return tail;
  }
  return Within("", path);
}

std::string Repository::PlaceOf(SourceFrame frame) const {
  frame.file = PathOf(frame.file).value_or(frame.file);
  return frame.Place();
}

}  // namespace origo
