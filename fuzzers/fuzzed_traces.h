#ifndef ORIGO_FUZZERS_FUZZED_TRACES_H_
#define ORIGO_FUZZERS_FUZZED_TRACES_H_

#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/depot/packed_block.h"
#include "runtime/depot/test_traces.h"

namespace origo {

// Traces that are each an edit of the one before, so that few bytes make many.
class FuzzedTraces {
 public:
  explicit FuzzedTraces(FuzzedDataProvider& input) : input_(input) {}

  const OwnedTrace& Next() {
    std::vector<Frame>& frames = trace_.frames;
    const auto number = input_.ConsumeIntegral<uint8_t>();
    switch (input_.ConsumeIntegralInRange(0, 5)) {
      case 0:
        frames.insert(frames.begin(), Frame{number});
        break;
      case 1:
        frames.insert(frames.begin(),
                      Frame{input_.ConsumeIntegral<uint64_t>()});
        break;
      case 2:
        frames.erase(
            frames.begin(),
            frames.begin() + std::min<ptrdiff_t>(number, std::ssize(frames)));
        break;
      case 3:
        frames.resize(number, Frame{frames.size()});
        break;
      case 4:
        trace_ = NoiseTraces(number).Next();
        break;
      default:
        trace_.tag = number;
    }
    frames.resize(std::min(frames.size(), kMaxFrames));
    return trace_;
  }

 private:
  FuzzedDataProvider& input_;
  OwnedTrace trace_;
};

inline Codec ConsumeCodec(FuzzedDataProvider& input) {
  return static_cast<Codec>(
      input.ConsumeIntegralInRange<uint8_t>(0, Raw(Codec::kCallGraph)));
}

}  // namespace origo

#endif  // ORIGO_FUZZERS_FUZZED_TRACES_H_
