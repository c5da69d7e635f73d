// The user's source files, as far as they can be found.

#ifndef ORIGO_TOOLS_REPORT_SOURCES_H_
#define ORIGO_TOOLS_REPORT_SOURCES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/files.h"

namespace origo {

struct SourceFile {
  std::vector<std::string> lines;  // Printable, and cut if very long.
  fs::file_time_type changed;
};

// Some lines around one.
struct Excerpt {
  uint32_t first_line = 0;
  std::vector<std::string> lines;
};

Excerpt ExcerptOf(const SourceFile& file, uint32_t line);

class Sources {
 public:
  // A file is looked for under each of `roots` by ever shorter ends of its
  // path, and then where it was compiled.
  explicit Sources(std::vector<fs::path> roots);

  // Null if it is missing, unreadable, or too large to be source.
  const SourceFile* Find(const std::string& path);

  // The paths that Find has failed on.
  std::vector<std::string> Missing() const;

 private:
  std::optional<SourceFile> Search(const fs::path& path) const;

  std::vector<fs::path> roots_;
  std::map<std::string, std::optional<SourceFile>> files_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_SOURCES_H_
