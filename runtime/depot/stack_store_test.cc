#include "runtime/depot/stack_store.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <csignal>

#include "runtime/depot/stack_packer.h"
#include "runtime/depot/test_store.h"

namespace origo {
namespace {

TEST(StackStore, TheEmptyTraceIsZeroAndTakesNoRoom) {
  TestStore test(1);
  test.Add({});
  EXPECT_EQ(test.added.at(0).first, TraceId::kEmpty);
  EXPECT_EQ(test.store.bytes(), 0U);
  EXPECT_TRUE(test.Loads(0));
}

TEST(StackStore, KeepsEverySizeAndTagAtAnyLimit) {
  for (const uint64_t limit_mb : {1, 3, 256, 16384}) {
    TestStore test(limit_mb);
    for (size_t size = 0; size <= kMaxFrames; ++size) {
      ASSERT_TRUE(test.Add({std::vector(size, Frame{~size}),
                            static_cast<uint8_t>(kMaxFrames - size)}));
    }
    EXPECT_EQ(test.CountLost(), 0U);
    EXPECT_GE(test.store.bytes(), 256 * 257 / 2 * sizeof(Frame));
    EXPECT_EQ(test.store.bytes(), Budget(test.segment).held());
  }
}

TEST(StackStore, SaysWhenItCompletesABlock) {
  TestStore test(1);
  NoiseTraces traces(1);
  uint64_t completed = 0;
  while (const auto stored = test.Add(traces.Next())) {
    completed += stored->completed_block ? 1 : 0;
    ASSERT_EQ(completed, test.store.bytes() / test.block_bytes());
  }
  EXPECT_GT(completed, 20U);
  EXPECT_TRUE(Budget(test.segment).full());
  EXPECT_EQ(test.CountLost(), 0U);
}

TEST(StackStore, RefusesAnIdThatItNeverGaveOut) {
  TestStore test(1);
  test.Add({{Frame{0x100000}}, 1});
  Trace trace;
  for (const uint32_t id : {2U, 3U, UINT32_MAX}) {
    EXPECT_FALSE(test.store.Load(TraceId{id}, trace));
  }
}

TEST(StackStore, RunningOutOfIdsFillsTheSegment) {
  TestStore test(16384);
  const StackBlocks& blocks = test.store.blocks();
  blocks.counters.taken_words = blocks.words.size() - 2;
  EXPECT_TRUE(test.Add({{Frame{1}}, 1}));
  EXPECT_FALSE(blocks.budget.full());
  EXPECT_FALSE(test.Add({{Frame{2}}, 1}));
  EXPECT_TRUE(blocks.budget.full());
  EXPECT_EQ(test.CountLost(), 0U);
}

TEST(StackStore, LoadsFromReadOnlyMemory) {
  TestStore test(1);
  WalkTraces traces(1, 20);
  ASSERT_TRUE(test.CompleteBlock(traces));
  ASSERT_GT(PackCompletedBlocks(test.store), 0U);
  test.Add(traces.Next());
  const std::span<std::byte> bytes = test.segment.bytes();
  ASSERT_EQ(mprotect(bytes.data(), bytes.size(), PROT_READ), 0);
  EXPECT_EQ(test.CountLost(), 0U);
}

// Stalls the first access to a page of the first block, and meanwhile completes
// and packs that block.
class Stall {
 public:
  Stall(TestStore& test, size_t page)
      : test_(test),
        page_(&test.store.blocks().words[page * kPageBytes / sizeof(Frame)]) {
    current = this;
    signal(SIGSEGV, [](int) { current->Overtake(); });
    mprotect(page_, kPageBytes, PROT_NONE);
  }

  // Zero if nothing stalled.
  uint64_t committed_after_packing() const { return committed_; }

 private:
  void Overtake() {
    signal(SIGSEGV, SIG_DFL);
    mprotect(page_, kPageBytes, PROT_READ | PROT_WRITE);
    WalkTraces traces(1, 20);
    EXPECT_TRUE(test_.CompleteBlock(traces));
    EXPECT_GT(PackCompletedBlocks(test_.store), 0U);
    committed_ = CommittedBytes(test_.segment);
  }

  static inline Stall* current = nullptr;

  TestStore& test_;
  void* page_;
  uint64_t committed_ = 0;
};

// The third of these runs from the first page into the second.
OwnedTrace LongTrace(uint8_t tag) { return {std::vector(200, Frame{77}), tag}; }

TEST(StackStore, AStalledWriterKeepsItsTrace) {
  TestStore test(1);
  test.Add(LongTrace(1));
  test.Add(LongTrace(2));
  const Stall stall(test, 1);
  EXPECT_TRUE(test.Add(LongTrace(3)));
  EXPECT_EQ(test.CountLost(), 0U);
  EXPECT_EQ(CommittedBytes(test.segment), stall.committed_after_packing());
}

TEST(StackStore, AStalledReaderGetsItsTrace) {
  TestStore test(1);
  for (const uint8_t tag : {1, 2, 3}) test.Add(LongTrace(tag));
  const Stall stall(test, 1);
  Trace trace;
  EXPECT_TRUE(test.store.Load(test.added[2].first, trace));
  EXPECT_TRUE(LongTrace(3).Equals(trace));
  EXPECT_EQ(CommittedBytes(test.segment), stall.committed_after_packing());
}

}  // namespace
}  // namespace origo
