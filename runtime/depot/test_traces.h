// Seeded traces for tests and benchmarks.

#ifndef ORIGO_RUNTIME_DEPOT_TEST_TRACES_H_
#define ORIGO_RUNTIME_DEPOT_TEST_TRACES_H_

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "runtime/depot/hash.h"
#include "runtime/depot/trace.h"

namespace origo {

struct OwnedTrace {
  bool operator==(const OwnedTrace&) const = default;
  bool Equals(const Trace& trace) const {
    return tag == trace.tag && std::ranges::equal(frames, trace.frames());
  }

  std::vector<Frame> frames;
  uint8_t tag = 0;
};

// Random lengths, cut from successive permutations of consecutive addresses.
class PermutationTraces {
 public:
  PermutationTraces() {
    for (size_t i = 0; i < kMaxFrames; ++i) {
      frames_.push_back(Frame{0x100000 + i});
    }
  }

  OwnedTrace Next() {
    std::ranges::next_permutation(frames_);
    const Frame* first = frames_.data();
    return {{first, first + random_() % kMaxFrames},
            static_cast<uint8_t>(random_())};
  }

 private:
  std::vector<Frame> frames_;
  std::mt19937_64 random_{1};
};

// The innermost `window` frames of a program that calls and returns at random.
class WalkTraces {
 public:
  WalkTraces(uint64_t seed, size_t window) : random_(seed), window_(window) {}

  OwnedTrace Next() {
    stack_.resize(stack_.size() - std::min(stack_.size(), random_() % 4));
    for (uint64_t calls = random_() % 4; calls > 0; --calls) {
      const uint64_t caller = stack_.empty() ? 0 : Raw(stack_.back());
      const uint64_t site = Combine(caller, random_() % 3) % 64;
      stack_.push_back(MakeFrame(static_cast<ModuleId>(site / 60), site * 200));
    }
    const auto size = static_cast<ptrdiff_t>(std::min(stack_.size(), window_));
    return {{stack_.rbegin(), stack_.rbegin() + size},
            static_cast<uint8_t>(1 + random_() % 2)};
  }

 private:
  std::mt19937_64 random_;
  size_t window_;
  std::vector<Frame> stack_;
};

// Nothing that a codec could use.
class NoiseTraces {
 public:
  explicit NoiseTraces(uint64_t seed) : random_(seed) {}

  OwnedTrace Next() {
    OwnedTrace trace{std::vector<Frame>(random_() % (kMaxFrames + 1)),
                     static_cast<uint8_t>(random_())};
    for (Frame& frame : trace.frames) frame = Frame{random_()};
    return trace;
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_TEST_TRACES_H_
