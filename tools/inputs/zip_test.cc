#include "tools/inputs/zip.h"

#include <archive.h>
#include <archive_entry.h>

#include <cstring>

#include "tools/base/testing.h"
#include "tools/inputs/corpus.h"

namespace origo {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using ZipTest = InEmptyFolder;

// A name that ends in a slash makes a folder.
std::string Zip(const std::vector<Input>& entries,
                const char* options = "compression=store") {
  std::string bytes(1 << 16, '\0');
  size_t size = 0;
  archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_set_options(zip, options);
  archive_write_set_bytes_in_last_block(zip, 1);
  archive_write_open_memory(zip, bytes.data(), bytes.size(), &size);
  for (const auto& [name, content] : entries) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry,
                               name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, std::ssize(content));
    archive_write_header(zip, entry);
    archive_write_data(zip, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return bytes.substr(0, size);
}

// Overwrites a field in each record that starts with `signature`.
template <typename Field>
std::string Patch(std::string zip, const char* signature, size_t offset,
                  Field value) {
  for (size_t at = 0; (at = zip.find(signature, at)) != std::string::npos;) {
    std::memcpy(&zip[at + offset], &value, sizeof value);
    at += offset;
  }
  return zip;
}

std::string ClaimSize(const std::string& zip, uint32_t size) {
  return Patch(Patch(zip, "PK\3\4", 22, size), "PK\1\2", 24, size);
}

std::vector<Input> Read(const std::string& zip) {
  WriteFile("s.zip", zip);
  return ReadInputs({"s.zip"});
}

TEST_F(ZipTest, ReadsFilesAndLeavesInnerArchivesPacked) {
  const std::string large(300'000, 'x');
  EXPECT_THAT(Read(Zip({{"d/", ""}, {"d/in.zip", large}, {"empty", ""}},
                       "compression=deflate")),
              ElementsAre(FieldsAre("s.zip:d/in.zip", large),
                          FieldsAre("s.zip:empty", "")));
}

TEST_F(ZipTest, ReadsAnEmptyArchive) {
  EXPECT_THAT(Read(Zip({})), ElementsAre());
}

TEST_F(ZipTest, KeepsAccentsInNames) {
  constexpr uint16_t kUtf8AndLateSizes = 0x808;
  const std::string zip = Zip({{"é b", "x"}});
  const auto named = ElementsAre(FieldsAre("s.zip:é b", "x"));
  EXPECT_THAT(Read(zip), named);
  EXPECT_THAT(Read(Patch(zip, "PK\3\4", 6, kUtf8AndLateSizes)), named);
}

TEST_F(ZipTest, RefusesEveryTruncation) {
  const std::string zip = Zip({{"a", "first"}, {"b", "second"}});
  for (size_t size = 0; size < zip.size(); ++size) {
    EXPECT_THAT([&] { Read(zip.substr(0, size)); },
                FailsWith("cannot unpack s.zip"))
        << size;
  }
}

TEST_F(ZipTest, RefusesChangedContent) {
  const std::string zip = Patch(Zip({{"a", "content"}}), "content", 1, 'X');
  EXPECT_THAT([&] { Read(zip); }, FailsWith("cannot unpack s.zip"));
}

TEST_F(ZipTest, RefusesAFalseSize) {
  const std::string zip =
      Zip({{"a", std::string(1000, 'x')}}, "compression=deflate");
  EXPECT_THAT([&] { Read(ClaimSize(zip, 10)); }, FailsWith("cannot unpack"));
}

TEST_F(ZipTest, RefusesWhatUnpacksPastTheLimits) {
  const std::string zip = Zip(std::vector<Input>(5, {"a", "x"}));
  EXPECT_THAT([&] { Read(ClaimSize(zip, kMaxInputBytes)); },
              FailsWith("s.zip unpacks to more than 4 GiB"));
  EXPECT_THAT([&] { Read(ClaimSize(zip, kMaxInputBytes + 1)); },
              FailsWith("s.zip:a has 1073741825 bytes"));
}

}  // namespace
}  // namespace origo
