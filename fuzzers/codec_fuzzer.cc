// Each codec: traces come back unchanged, damaged bytes give the right trace or
// none, and a decoder is safe on damage that no checksum has stopped.

#include <cstdint>
#include <cstring>
#include <vector>

#include "fuzzers/fuzz.h"
#include "fuzzers/fuzzed_traces.h"
#include "runtime/depot/encoders.h"
#include "runtime/depot/test_block.h"

namespace origo {
namespace {

void RepairChecksums(std::vector<uint8_t>& packed) {
  ByteReader reader(packed);
  const BitArray ends = reader.Array();
  for (uint32_t i = 0; i < ends.size() && i < 8; ++i) {
    const Bytes section = reader.Take(ends[i] - (i == 0 ? 0 : ends[i - 1]));
    if (section.size() < sizeof(uint32_t)) return;
    const uint32_t sum = SectionChecksum(i, section.subspan(sizeof(sum)));
    std::memcpy(&packed[section.data() - packed.data()], &sum, sizeof(sum));
  }
}

}  // namespace

void Fuzz(FuzzedDataProvider& input) {
  const Codec codec = ConsumeCodec(input);
  FuzzedTraces traces(input);
  TestBlock block;
  for (int left = input.ConsumeIntegralInRange(1, 48); left > 0; --left) {
    block.Add(traces.Next());
  }
  std::vector<uint8_t> packed = EncodeBlock(block.words, codec);
  for (const auto& [offset, trace] : block.traces) {
    Check(block.Load(packed, offset) == TestBlock::kRight);
  }
  const size_t anywhere = input.ConsumeIntegral<uint16_t>();
  Check(block.Load(packed, anywhere) == block.Expected(anywhere));

  while (input.remaining_bytes() > 0) {
    const auto at = input.ConsumeIntegralInRange<size_t>(0, packed.size() - 1);
    packed[at] = input.ConsumeIntegral<uint8_t>();
  }
  const size_t last = block.traces.rbegin()->first;
  Check(block.Load(packed, last) != TestBlock::kWrong);
  RepairChecksums(packed);
  block.Load(packed, last);
  block.Load(packed, anywhere);
}

}  // namespace origo
