// Files in memory, by which a supervisor hands bytes to targets and back.

#ifndef ORIGO_TOOLS_TARGET_MEMORY_FILE_H_
#define ORIGO_TOOLS_TARGET_MEMORY_FILE_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/base/descriptor.h"

namespace origo {

Descriptor MemoryFile(std::string_view content = "");

// A new descriptor for the same file, through which it cannot be changed.
Descriptor ReadOnly(const Descriptor& file);

// Takes what a target prints, up to a fixed size.
class OutputFile {
 public:
  OutputFile();

  // The end of what lies between the two offsets, if that is very long.
  std::string Read(uint64_t begin, uint64_t end) const;
  uint64_t size() const;
  // Empties it, for every process that writes to it.
  void Rewind() const;
  const Descriptor& descriptor() const { return file_; }

 private:
  Descriptor file_;
};

// InputRecords: a batch, or the corpus log. The log is kept outside the
// segment, so that no target can damage it and it outlives every segment.
class InputLog {
 public:
  void AppendAll(std::span<const std::string_view> inputs, uint32_t author = 0);
  void Append(std::string_view input, uint32_t author = 0) {
    AppendAll({&input, 1}, author);
  }
  void Ban(uint32_t position);

  uint64_t bytes() const { return bytes_; }
  const Descriptor& descriptor() const { return file_; }

 private:
  Descriptor file_ = MemoryFile();
  std::vector<uint64_t> offsets_;
  uint64_t bytes_ = 0;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_MEMORY_FILE_H_
