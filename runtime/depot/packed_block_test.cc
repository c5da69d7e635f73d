#include "runtime/depot/packed_block.h"

#include <gtest/gtest.h>

#include "runtime/depot/encoders.h"
#include "runtime/depot/test_block.h"

namespace origo {
namespace {

template <typename Traces>
TestBlock MakeBlock(Traces traces, size_t words) {
  TestBlock block;
  while (block.words.size() < words) block.Add(traces.Next());
  return block;
}

class EachCodec : public testing::TestWithParam<Codec> {
 protected:
  static void ExpectRoundTrip(const TestBlock& block) {
    const std::vector<uint8_t> packed = EncodeBlock(block.words, GetParam());
    for (size_t offset = 0; offset < block.words.size() + 300; ++offset) {
      ASSERT_EQ(block.Load(packed, offset), block.Expected(offset)) << offset;
    }
  }
};

INSTANTIATE_TEST_SUITE_P(PackedBlock, EachCodec,
                         testing::Values(Codec::kDelta, Codec::kLzw,
                                         Codec::kCallGraph));

TEST_P(EachCodec, LoadsEachTraceAndNothingBetween) {
  ExpectRoundTrip(MakeBlock(WalkTraces(1, 20), kChunkWords + 500));
  ExpectRoundTrip(MakeBlock(WalkTraces(2, kMaxFrames), 2000));
  ExpectRoundTrip(MakeBlock(NoiseTraces(3), 1000));
}

TEST_P(EachCodec, TakesEmptyTracesAndEndlessRecursion) {
  TestBlock block;
  ExpectRoundTrip(block);
  for (const size_t size : {0, 0, 255, 1, 0, 254, 255, 255, 2}) {
    block.Add({std::vector(size, Frame{UINT64_MAX}), 0});
    ExpectRoundTrip(block);
  }
}

TEST_P(EachCodec, RefusesEveryFlippedBitAndEveryCut) {
  const TestBlock block = MakeBlock(WalkTraces(1, 20), 300);
  const size_t last = block.traces.rbegin()->first;
  std::vector<uint8_t> packed = EncodeBlock(block.words, GetParam());
  // The array of section ends has a few bits to spare.
  ByteReader sections(packed);
  sections.Array();
  const size_t first_section = packed.size() - sections.rest().size();
  for (size_t i = 0; i < packed.size(); ++i) {
    ASSERT_EQ(block.Load(Bytes(packed).first(i), last), TestBlock::kRefused);
    for (int bit = 0; bit < 8; ++bit) {
      packed[i] ^= 1 << bit;
      const TestBlock::Outcome outcome = block.Load(packed, last);
      ASSERT_TRUE(outcome == TestBlock::kRefused ||
                  (outcome == TestBlock::kRight && i < first_section));
      packed[i] ^= 1 << bit;
    }
  }
}

TEST(CallGraph, TakesHalfOfLzwOnWholeAndOnCutStacks) {
  for (const size_t window : {size_t{20}, kMaxFrames}) {
    const TestBlock block = MakeBlock(WalkTraces(1, window), 1 << 18);
    EXPECT_LE(2 * EncodeBlock(block.words, Codec::kCallGraph).size(),
              EncodeBlock(block.words, Codec::kLzw).size());
  }
}

TEST(BitArray, HoldsNumbersOfEveryWidth) {
  std::mt19937_64 random(1);
  for (int shift = 0; shift < 64; ++shift) {
    std::vector<uint64_t> numbers(11);
    for (uint64_t& number : numbers) number = random() >> shift;
    ByteWriter writer;
    writer.Array(numbers);
    writer.Number(numbers[0]);
    ByteReader reader(writer.bytes());
    const BitArray array = reader.Array();
    for (size_t i = 0; i < numbers.size(); ++i) EXPECT_EQ(array[i], numbers[i]);
    EXPECT_EQ(array[numbers.size()], 0U);
    EXPECT_EQ(reader.Number(), numbers[0]);
  }
}

}  // namespace
}  // namespace origo
