#include "tools/inputs/zip.h"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "tools/base/error.h"

namespace origo {
namespace {

// The size of an archive with no entry, which libarchive cannot seek in.
constexpr uintmax_t kEmptyArchiveBytes = 22;

// libarchive gives names in the thread's locale, and none if they do not fit.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale() { freelocale(uselocale(previous_)); }

 private:
  locale_t previous_ = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr));
};

struct Entry {
  std::string name;
  uint64_t size;
};

class ZipReader {
 public:
  explicit ZipReader(const fs::path& path) : path_(path) {
    // Only the directory at the end shows that an archive is whole.
    std::error_code error;
    if (fs::file_size(path, error) == kEmptyArchiveBytes) {
      archive_read_support_format_zip_streamable(archive_.get());
    } else {
      archive_read_support_format_zip_seekable(archive_.get());
    }
    if (archive_read_open_filename(archive_.get(), path.c_str(), 1 << 14) !=
        ARCHIVE_OK) {
      throw Damaged();
    }
  }

  std::optional<Entry> NextFile() {
    archive_entry* entry = nullptr;
    do {
      const int result = archive_read_next_header(archive_.get(), &entry);
      if (result == ARCHIVE_EOF) return std::nullopt;
      if (result < ARCHIVE_WARN) throw Damaged();
    } while (archive_entry_filetype(entry) != AE_IFREG);
    const char* name = archive_entry_pathname(entry);
    return Entry{path_ + ":" + (name ? name : "?"),
                 static_cast<uint64_t>(archive_entry_size(entry))};
  }

  std::string Unpack(const Entry& entry) {
    // Asking for one byte more reaches the checksum, or shows a false size.
    std::string bytes(entry.size + 1, '\0');
    const la_ssize_t size =
        archive_read_data(archive_.get(), bytes.data(), bytes.size());
    if (std::cmp_not_equal(size, entry.size)) throw Damaged();
    bytes.pop_back();
    return bytes;
  }

 private:
  Error Damaged() const {
    const char* cause = archive_error_string(archive_.get());
    return Error("cannot unpack {}: {}; make the zip archive again", path_,
                 cause ? cause : "an entry is damaged");
  }

  std::string path_;
  Utf8Locale locale_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{
      archive_read_new(), archive_read_free};
};

void CheckLimits(const fs::path& path) {
  ZipReader reader(path);
  uint64_t bytes = 0;
  uint64_t entries = 0;
  while (const std::optional<Entry> entry = reader.NextFile()) {
    CheckInputSize(entry->name, entry->size);
    bytes += entry->size;
    if (bytes > kMaxUnpackedBytes || ++entries > kMaxArchiveEntries) {
      throw Error(
          "{} unpacks to more than {} GiB or {} files; unpack it and name the "
          "folder",
          path.string(), kMaxUnpackedBytes >> 30, kMaxArchiveEntries);
    }
  }
}

}  // namespace

void ReadZip(const fs::path& path, std::vector<Input>& inputs) {
  CheckLimits(path);
  ZipReader reader(path);
  while (const std::optional<Entry> entry = reader.NextFile()) {
    if (IsPartialFile(entry->name)) continue;
    inputs.push_back({entry->name, reader.Unpack(*entry)});
  }
}

}  // namespace origo
