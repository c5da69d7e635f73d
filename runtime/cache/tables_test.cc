#include "runtime/cache/tables.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include "runtime/depot/test_segment.h"
#include "runtime/depot/test_traces.h"

namespace origo {
namespace {

TEST(Tables, LieAlikeInEveryMappingAndStartSmall) {
  for (const uint64_t limit_mb : {1, 5, 256, 16384}) {
    Tables first(TestSegment(limit_mb << 20));
    EXPECT_LT(CommittedBytes(first.segment), 256U << 10);
    auto segment = Segment::Attach(dup(first.segment.descriptor()));
    if (!segment) FAIL();
    Tables second(std::move(*segment));
    first.known_reads.Insert(1, 2);
    EXPECT_EQ(second.known_reads.Find(1), 2U);
    EXPECT_EQ(second.names.GetName(first.names.PutName("x")), "x");
    EXPECT_TRUE(second.segment.Intact());
  }
}

TEST(Tables, StayWithinTheLimitWhenFull) {
  constexpr uint64_t kLimit = 4 << 20;
  Tables tables(TestSegment(kLimit));
  WalkTraces traces(1, 20);
  for (uint32_t i = 1; !tables.budget.full(); ++i) {
    const OwnedTrace trace = traces.Next();
    tables.stacks.Put(trace.frames, trace.tag);
    tables.origins.Put({StackId{i}, OriginId{i}});
    tables.names.PutVariable(
        {Frame{i}, tables.names.PutName(std::to_string(i))});
    for (const Cache& cache :
         {tables.stack_cache, tables.edge_cache, tables.known_reads}) {
      cache.Insert(Mix(i), i);
    }
  }
  // Each part also has a guard word, and ends somewhere inside a page.
  EXPECT_LE(CommittedBytes(tables.segment), kLimit + 64 * kPageBytes);
  EXPECT_GT(CommittedBytes(tables.segment), kLimit / 2);
  EXPECT_TRUE(tables.segment.Intact());
}

}  // namespace
}  // namespace origo
