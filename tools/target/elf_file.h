#ifndef ORIGO_TOOLS_TARGET_ELF_FILE_H_
#define ORIGO_TOOLS_TARGET_ELF_FILE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "tools/base/files.h"

namespace origo {

// What Origo needs to know of an executable or a library.
class ElfFile {
 public:
  struct Range {
    bool Holds(uint64_t address) const { return address - start < size; }

    uint64_t start;
    uint64_t size;
    uint64_t file_offset;
  };

  // Nothing if the file cannot be read or is not ELF.
  static std::optional<ElfFile> Open(const fs::path& path);

  std::optional<Range> Section(const std::string& name) const;
  bool built_with_msan() const { return built_with_msan_; }
  bool linked_with_ubsan() const { return linked_with_ubsan_; }

 private:
  std::map<std::string, Range> sections_;
  bool built_with_msan_ = false;
  bool linked_with_ubsan_ = false;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_ELF_FILE_H_
