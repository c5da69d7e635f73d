#include "tools/inputs/corpus.h"

#include <sys/stat.h>

#include <thread>

#include "tools/base/testing.h"

namespace origo {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using CorpusTest = InEmptyFolder;

TEST_F(CorpusTest, ReadsFoldersInOrderOfNames) {
  WriteFile("c/é b", "accent");
  WriteFile("c/sub/inner.zip", "plain");
  WriteFile("c/empty", "");
  WriteFile("c/.dot/.file", "dot");
  EXPECT_THAT(
      ReadInputs({"c"}),
      ElementsAre(FieldsAre("c/.dot/.file", "dot"), FieldsAre("c/empty", ""),
                  FieldsAre("c/sub/inner.zip", "plain"),
                  FieldsAre("c/é b", "accent")));
}

TEST_F(CorpusTest, KeepsDuplicates) {
  WriteFile("c/a", "same");
  EXPECT_EQ(ReadInputs({"c", "c/a", "c"}).size(), 3);
}

TEST_F(CorpusTest, FollowsLinksButNotLoops) {
  WriteFile("elsewhere/file", "linked");
  WriteFile("sibling", "not in the corpus");
  fs::create_directory("c");
  fs::create_symlink("../elsewhere/file", "c/file");
  fs::create_symlink("../elsewhere", "c/folder");
  fs::create_symlink("../c", "elsewhere/back");
  fs::create_symlink(".", "c/here");
  fs::create_symlink("..", "c/up");
  fs::create_symlink("self", "c/self");
  fs::create_symlink("nowhere", "c/dangling");
  EXPECT_THAT(ReadInputs({"c"}),
              ElementsAre(FieldsAre("c/file", "linked"),
                          FieldsAre("c/folder/file", "linked")));
}

TEST_F(CorpusTest, SkipsPipesAndPartialFilesInFolders) {
  WriteFile("c/.1f.origo-partial", "half");
  ASSERT_EQ(mkfifo("c/pipe", 0600), 0);
  EXPECT_THAT(ReadInputs({"c"}), ElementsAre());
  EXPECT_THAT([] { ReadInputs({"c/pipe"}); }, FailsWith("is not a file"));
}

TEST_F(CorpusTest, SkipsWhatVanishesMeanwhile) {
  WriteFile("c/stays", "here");
  const std::jthread pruner([](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      WriteFile("c/sub/goes", "soon");
      fs::remove_all("c/sub");
    }
  });
  for (int round = 0; round < 3000; ++round) {
    ASSERT_THAT(ReadInputs({"c"}), Contains(FieldsAre("c/stays", "here")));
  }
}

TEST_F(CorpusTest, RefusesAMissingPath) {
  fs::create_symlink("nowhere", "dangling");
  EXPECT_THAT([] { ReadInputs({"gone"}); }, FailsWith("gone: No such file"));
  EXPECT_THAT([] { ReadInputs({"dangling"}); }, FailsWith("dangling: No such"));
}

TEST_F(CorpusTest, RefusesAHugeInput) {
  WriteFile("c/huge", "");
  fs::resize_file("c/huge", kMaxInputBytes + 1);
  EXPECT_THAT([] { ReadInputs({"c"}); }, FailsWith("c/huge has 1073741825"));
}

}  // namespace
}  // namespace origo
