#include "tools/base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <utility>

#include "tools/base/descriptor.h"
#include "tools/base/error.h"

namespace origo {
namespace {

constexpr std::string_view kPartialSuffix = ".origo-partial";

bool WriteInPlace(const fs::path& path, std::string_view content) {
  const Descriptor file(
      open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  return file && WriteAll(file.get(), content);
}

}  // namespace

std::string ReadFile(const fs::path& path,
                     const std::function<void(uint64_t)>& check_size) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw SystemError("cannot read {}", path.string());
  std::string content;
  std::array<char, 1 << 16> chunk;
  while (const ssize_t size =
             TEMP_FAILURE_RETRY(read(file.get(), chunk.data(), chunk.size()))) {
    if (size < 0) throw SystemError("cannot read {}", path.string());
    struct stat status;
    if (check_size && content.empty() && std::cmp_equal(size, chunk.size()) &&
        fstat(file.get(), &status) == 0) {
      check_size(status.st_size);
    }
    content.append(chunk.data(), size);
  }
  return content;
}

std::string ReadTextFile(const fs::path& path) {
  const std::string content = ReadFile(path);
  std::string text;
  text.reserve(content.size());
  const size_t start = content.starts_with("\xef\xbb\xbf") ? 3 : 0;
  for (size_t i = start; i < content.size(); ++i) {
    if (content[i] != '\r') {
      text += content[i];
    } else if (content[i + 1] != '\n') {
      text += '\n';
    }
  }
  return text;
}

bool WriteAll(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t size =
        TEMP_FAILURE_RETRY(write(descriptor, content.data(), content.size()));
    if (size < 0) return false;
    content.remove_prefix(size);
  }
  return true;
}

void WriteFile(const fs::path& path, std::string_view content) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    if (WriteInPlace(path, content)) return;
    throw SystemError("cannot write {}", path.string());
  }
  if (path.has_parent_path() && !fs::exists(status)) {
    fs::create_directories(path.parent_path(), error);
    if (error) {
      throw Error("cannot write {}: {}", path.string(), error.message());
    }
  }
  thread_local std::mt19937_64 random(std::random_device{}());
  const fs::path partial =
      path.parent_path() / fmt::format(".{:x}{}", random(), kPartialSuffix);
  if (!WriteInPlace(partial, content) ||
      rename(partial.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    unlink(partial.c_str());
    errno = cause;
    throw SystemError("cannot write {}", path.string());
  }
}

bool IsPartialFile(const fs::path& path) {
  return path.native().ends_with(kPartialSuffix);
}

}  // namespace origo
