#include "tools/inputs/side_files.h"

#include "tools/base/testing.h"

namespace origo {
namespace {

using testing::ElementsAre;
using testing::Pair;
using SideFilesTest = InEmptyFolder;

SideFiles Read(const std::string& options) {
  WriteFile("out/t.options", options);
  return ReadSideFiles("out/t");
}

TEST_F(SideFilesTest, FindsFilesByTheTargetsWholeName) {
  WriteFile("t.v2.dict", "");
  WriteFile("t.v2_seed_corpus.zip", "");
  EXPECT_EQ(ReadSideFiles("t.v2").dictionary, "t.v2.dict");
  EXPECT_EQ(ReadSideFiles("t.v2").seed_corpus, "t.v2_seed_corpus.zip");
  EXPECT_FALSE(ReadSideFiles("t").dictionary);
  EXPECT_FALSE(ReadSideFiles("t").seed_corpus);
}

TEST_F(SideFilesTest, ReadsEverySection) {
  WriteFile("out/t.dict", "");
  WriteFile("out/my words.dict", "");
  const SideFiles files = Read(
      "\xef\xbb\xbf[libFuzzer]\r\nmax_len = 10 # bytes\r\n  timeout: 5\r\n"
      "dict = my words.dict\r\n[msan]\r\na=b\r\nc = d e\r\n[asan]\r\nf=0\r\n"
      "[afl]\r\nother=1\r\n[env]\r\nName = x=y\r\n");
  EXPECT_EQ(files.dictionary, "out/my words.dict");
  EXPECT_THAT(files.libfuzzer_flags,
              ElementsAre(Pair("max_len", "10"), Pair("timeout", "5")));
  EXPECT_THAT(files.sanitizer_options,
              ElementsAre(Pair("ASAN_OPTIONS", "f=0"),
                          Pair("MSAN_OPTIONS", "a=b:c=\"d e\"")));
  EXPECT_THAT(files.environment, ElementsAre(Pair("Name", "x=y")));
}

TEST_F(SideFilesTest, KeepsALongLineWhole) {
  const std::string value(10'000, 'v');
  EXPECT_EQ(Read("[env]\nA=" + value).environment["A"], value);
}

TEST_F(SideFilesTest, NamesWhatIsWrong) {
  EXPECT_THAT([] { Read("[libfuzzer]\n\nmax_len\n"); },
              FailsWith("out/t.options: line 3 "));
  EXPECT_THAT([] { Read("max_len=1\n"); }, FailsWith("line 1 "));
  EXPECT_THAT([] { Read("[libfuzzer]\ndict=gone\n"); },
              FailsWith("out/gone, which is missing"));
  EXPECT_THAT([] { Read(std::string("[\0e\0", 4)); }, FailsWith("UTF-8"));
}

}  // namespace
}  // namespace origo
