#include "tools/base/shell.h"

#include <gtest/gtest.h>

namespace origo {
namespace {

TEST(ShellLine, QuotesOnlyWhatNeedsIt) {
  EXPECT_EQ(ShellLine({"./a", "-b=1", "", "it's é", "$x"}),
            R"(./a -b=1 '' 'it'\''s é' '$x')");
}

TEST(ShellLine, KeepsControlCharactersOffTheScreen) {
  EXPECT_EQ(ShellLine({"a\n'\x1b"}), R"($'a\012\047\033')");
}

TEST(ShellLine, LeavesOddNamesToEnv) {
  EXPECT_EQ(ShellLine({"a"}, {{"A_1", "b c"}}), "A_1='b c' a");
  EXPECT_EQ(ShellLine({"a"}, {{"A", "1"}, {"b;c", "2"}}), "env A=1 'b;c'=2 a");
}

}  // namespace

}  // namespace origo
