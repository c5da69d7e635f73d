#include "tools/inputs/dictionary.h"

#include "tools/base/testing.h"

namespace origo {
namespace {

using std::string_literals::operator""s;
using testing::ElementsAre;
using testing::EndsWith;
using DictionaryTest = InEmptyFolder;

std::vector<std::string> Read(const std::string& text) {
  WriteFile("words.dict", text);
  return ReadDictionary("words.dict");
}

TEST_F(DictionaryTest, KeepsLibFuzzersMeaning) {
  EXPECT_THAT(Read(R"(
    # "comment"
    "plain"
    name="\x41b\\\""
    name@1 = "a"b"
    "a" # "b"
    "#")"),
              ElementsAre("plain", "Ab\\\"", "a\"b", "a\" # \"b", "#"));
  EXPECT_THAT(Read("\"a\rb\tc\"\n"), ElementsAre("a\rb\tc"));
}

TEST_F(DictionaryTest, ReadsFilesAsEditorsSaveThem) {
  const auto words = ElementsAre("a", "é");
  EXPECT_THAT(Read("\xef\xbb\xbf# title\r\n\"a\"\r\n\r\n\"é\" \r\n"), words);
  EXPECT_THAT(Read("\"a\"\r\"é\"\r"), words);
}

TEST_F(DictionaryTest, ReadsOctalAndCEscapes) {
  EXPECT_THAT(Read(R"("\0\12\1011\377\xa\a\b\e\f\n\r\t\v\'\?")"),
              ElementsAre("\0\nA1\xff\n\a\b\x1b\f\n\r\t\v'?"s));
}

TEST_F(DictionaryTest, DropsTrailingComments) {
  EXPECT_THAT(Read(R"("a" # one
                      "b\" #"#two "quoted" words
                      "\n" # a "newline")"),
              ElementsAre("a", "b\" #", "\n"));
}

TEST_F(DictionaryTest, MayHaveNoWord) {
  for (const char* text : {"", "# nothing\n", "\"\"\nname=\"\" # empty\n"}) {
    EXPECT_THAT(Read(text), ElementsAre()) << text;
  }
}

TEST_F(DictionaryTest, NamesABadLine) {
  for (const char* line : {"bare", "\"", "\"open", R"("a\")", R"("\q")",
                           R"("\xg")", R"("\400")", R"("a" b)"}) {
    EXPECT_THAT([&] { Read("\"good\"\r\n\r\n"s + line); },
                FailsWith("words.dict: line 3 "))
        << line;
  }
}

TEST_F(DictionaryTest, FormatsEveryByte) {
  std::vector<std::string> words;
  for (int byte = 0; byte < 256; ++byte) {
    words.push_back(static_cast<char>(byte) + "f"s);
  }
  EXPECT_EQ(Read(FormatDictionary(words)), words);
  EXPECT_THAT(FormatDictionary({"a\n\"\xff", ""}),
              EndsWith("\n\"a\\x0a\\x22\\xff\"\n"));
}

TEST_F(DictionaryTest, FormatsOnlyWhatLibFuzzerKeeps) {
  const std::string longest(64, 'a');
  EXPECT_THAT(Read(FormatDictionary({longest, longest + "b"})),
              ElementsAre(longest, longest, "b"));
  EXPECT_THAT(FormatDictionary({}), testing::StartsWith("#"));
}

}  // namespace
}  // namespace origo
