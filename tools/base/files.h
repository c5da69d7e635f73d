// Whole-file reads and writes. Each throws an Error that names the file.

#ifndef ORIGO_TOOLS_BASE_FILES_H_
#define ORIGO_TOOLS_BASE_FILES_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace origo {

namespace fs = std::filesystem;

// `check_size` hears the size of a large file before much of it is read, and
// may throw.
std::string ReadFile(const fs::path& path,
                     const std::function<void(uint64_t)>& check_size = nullptr);

// The file's text without its byte-order mark, and with "\n" for line ends.
std::string ReadTextFile(const fs::path& path);

// Writes by rename, so that a reader sees all of `content` or none of it, and
// makes the folders above. A device, a pipe or a link is written in place.
void WriteFile(const fs::path& path, std::string_view content);

// Whether `path` is what a WriteFile leaves behind when it is killed.
bool IsPartialFile(const fs::path& path);

// False, with errno set, if the descriptor did not take all of `content`.
bool WriteAll(int descriptor, std::string_view content);

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_FILES_H_
