#include "tools/target/memory_file.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstddef>

#include "runtime/segment/protocol.h"
#include "tools/base/error.h"
#include "tools/base/files.h"

namespace origo {
namespace {

constexpr off_t kMaxOutputBytes = 256 << 20;
constexpr uint64_t kMaxReportBytes = 256 << 10;

void Check(bool succeeded) {
  if (!succeeded) throw SystemError("cannot make a file in memory");
}

}  // namespace

Descriptor MemoryFile(std::string_view content) {
  Descriptor file(memfd_create("origo", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  Check(file && WriteAll(file.get(), content));
  return file;
}

Descriptor ReadOnly(const Descriptor& file) {
  Descriptor reader(open(fmt::format("/proc/self/fd/{}", file.get()).c_str(),
                         O_RDONLY | O_CLOEXEC));
  Check(static_cast<bool>(reader));
  return reader;
}

OutputFile::OutputFile() : file_(MemoryFile()) {
  Check(ftruncate(file_.get(), kMaxOutputBytes) == 0 &&
        fcntl(file_.get(), F_ADD_SEALS, F_SEAL_GROW) == 0);
}

uint64_t OutputFile::size() const { return lseek(file_.get(), 0, SEEK_CUR); }

void OutputFile::Rewind() const { lseek(file_.get(), 0, SEEK_SET); }

std::string OutputFile::Read(uint64_t begin, uint64_t end) const {
  end = std::min(end, size());
  std::string text(std::min(end - std::min(begin, end), kMaxReportBytes), '\0');
  const ssize_t size = pread(file_.get(), text.data(), text.size(),
                             static_cast<off_t>(end - text.size()));
  text.resize(std::max<ssize_t>(size, 0));
  return text;
}

void InputLog::AppendAll(std::span<const std::string_view> inputs,
                         uint32_t author) {
  std::string records;
  for (const std::string_view input : inputs) {
    const InputRecord record{static_cast<uint32_t>(input.size()), author, 0};
    offsets_.push_back(bytes_ + records.size());
    records.append(reinterpret_cast<const char*>(&record), sizeof(record));
    records.append(input);
  }
  Check(WriteAll(file_.get(), records));
  bytes_ += records.size();
}

void InputLog::Ban(uint32_t position) {
  if (position >= offsets_.size()) return;
  const uint32_t banned = 1;
  const auto offset =
      static_cast<off_t>(offsets_[position] + offsetof(InputRecord, banned));
  Check(pwrite(file_.get(), &banned, sizeof(banned), offset) > 0);
}

}  // namespace origo
