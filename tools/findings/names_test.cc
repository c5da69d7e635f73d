#include "tools/findings/names.h"

#include <gtest/gtest.h>

namespace origo {
namespace {

TEST(FunctionName, DropsWhatTheCompilerAdds) {
  EXPECT_EQ(FunctionName("parse.llvm.123"), "parse");
  EXPECT_EQ(FunctionName("parse.cold"), "parse");
  EXPECT_EQ(FunctionName("_ZL5parsePKc.llvm.77"), "parse");
  EXPECT_EQ(FunctionName("_ZN3xml6Reader4NextB5cxx11Ev"), "xml::Reader::Next");
  EXPECT_EQ(FunctionName("_ZN12_GLOBAL__N_14StepEi"), "Step");
  EXPECT_EQ(FunctionName("_Z3getIiET_v"), "get<int>");
  EXPECT_EQ(FunctionName("_Znonsense"), "_Znonsense");
}

TEST(VariableName, DropsWhatInliningAdds) {
  EXPECT_EQ(VariableName("len.i"), "len");
  EXPECT_EQ(VariableName("len.i.i12"), "len");
  EXPECT_EQ(VariableName("buffer2"), "buffer2");
}

TEST(InliningDepth, CountsOnlyWhatInliningAdds) {
  EXPECT_EQ(InliningDepth("i"), 0);
  EXPECT_EQ(InliningDepth("len.i"), 1);
  EXPECT_EQ(InliningDepth("len.sroa.0.i7.i"), 2);
  EXPECT_EQ(InliningDepth("agg.tmp.ignored"), 0);
}

TEST(IsAllocatorWrapper, GoesByWholeNames) {
  EXPECT_TRUE(IsAllocatorWrapper("xmalloc", {}));
  EXPECT_TRUE(IsAllocatorWrapper("util::xmalloc", {}));
  EXPECT_FALSE(IsAllocatorWrapper("test_malloc", {}));
  EXPECT_TRUE(IsAllocatorWrapper("Pool::Take<a::B>", {"Pool::Take"}));
  EXPECT_FALSE(IsAllocatorWrapper("Queue::Take", {"Pool::Take"}));
}

}  // namespace
}  // namespace origo
