#include "tools/base/files.h"

#include <iterator>

#include "tools/base/testing.h"

namespace origo {
namespace {

using FilesTest = InEmptyFolder;

TEST_F(FilesTest, WritesAnyBytesAndMakesFolders) {
  const std::string bytes = std::string(100'000, '\0') + "\r\n\xff";
  WriteFile("a b/é/file", bytes);
  EXPECT_EQ(ReadFile("a b/é/file"), bytes);
}

TEST_F(FilesTest, ReplacesByRenameAndLeavesNothingElse) {
  WriteFile("folder/file", "old");
  fs::create_hard_link("folder/file", "held");
  WriteFile("folder/file", "new");
  EXPECT_EQ(ReadFile("held"), "old");
  EXPECT_EQ(ReadFile("folder/file"), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator("folder"), {}), 1);
}

TEST_F(FilesTest, WritesThroughALink) {
  fs::create_symlink("file", "link");
  WriteFile("link", "text");
  EXPECT_EQ(ReadFile("file"), "text");
}

TEST_F(FilesTest, TextLosesItsByteOrderMarkAndCarriageReturns) {
  WriteFile("text", "\xef\xbb\xbfone\r\ntwo\rthree\n\r");
  EXPECT_EQ(ReadTextFile("text"), "one\ntwo\nthree\n\n");
}

TEST_F(FilesTest, ErrorsNameTheFileAndTheCause) {
  WriteFile("folder/file", "");
  EXPECT_THAT([] { ReadFile("gone"); }, FailsWith("gone: No such file"));
  EXPECT_THAT([] { ReadFile("folder"); }, FailsWith("folder: Is a directory"));
  EXPECT_THAT([] { WriteFile("folder", ""); },
              FailsWith("cannot write folder: Is a directory"));
  EXPECT_THAT([] { WriteFile("folder/file/below", ""); },
              FailsWith("cannot write folder/file/below"));
}

}  // namespace
}  // namespace origo
