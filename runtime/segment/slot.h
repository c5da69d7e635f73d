// What the supervisor knows of one process: its progress, its current input and
// what the sanitizer has seen in the current execution.
//
// Only that process writes its slot. While it runs, the supervisor reads the
// atomics alone; it reads the rest after the process has died. An observation
// is complete before `count` includes it.

#ifndef ORIGO_RUNTIME_SEGMENT_SLOT_H_
#define ORIGO_RUNTIME_SEGMENT_SLOT_H_

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/segment/ids.h"
#include "runtime/segment/segment.h"

namespace origo {

// Text that need not end in a NUL.
using ShortText = std::array<char, 64>;

inline ShortText Shorten(std::string_view text) {
  ShortText result{};
  std::copy_n(text.begin(), std::min(text.size(), result.size()),
              result.begin());
  return result;
}

inline std::string_view TextOf(const ShortText& text) {
  return {text.begin(), std::ranges::find(text, '\0')};
}

enum class Event : uint32_t {
  kRead,    // An uninitialised value was used; the execution went on.
  kReport,  // Any other report of a sanitizer or of libFuzzer.
  kLeak,
  kSample,  // Where an execution that had timed out was, at one moment.
};

struct Observation {
  Event event;
  StackId use;
  OriginId origin;
  StackId freed;  // For memory that AddressSanitizer saw freed.
  // The part of the process's output that is this observation's report.
  uint64_t report_begin;
  uint64_t report_end;
  ShortText kind;
  ShortText sanitizer;
};

struct Observations {
  static constexpr uint32_t kCapacity = 256;

  uint32_t count;
  uint32_t news;  // Non-zero if the supervisor has yet to hear of one of them.
  std::array<Observation, kCapacity> items;
};

// What follows an uninitialised read may be real on one input and luck on the
// next. So it is judged at each of its first sightings, then ever more rarely.
constexpr bool IsWorthJudging(uint64_t sighting) {
  return sighting <= 16 || std::has_single_bit(sighting);
}

struct alignas(kPageBytes) Slot {
  static constexpr uint32_t kMutated = UINT32_MAX;

  std::atomic<uint64_t> executions;  // Started by this process.
  std::atomic<uint32_t> running;     // Inside the target.
  // The current input's index in the batch or the corpus log, or kMutated.
  std::atomic<uint32_t> position;
  uint64_t input_size;
  Observations observations;
};

class Slots {
 public:
  explicit Slots(Segment& segment)
      : input_bytes_(segment.geometry().max_input_bytes),
        slots_(segment.Carve<Slot>(segment.geometry().slots)),
        inputs_(segment.Carve<char>(slots_.size() * input_stride())) {}

  Slot& operator[](size_t index) const { return slots_[index]; }
  std::span<char> input(size_t index) const {
    return inputs_.subspan(index * input_stride(), input_bytes_);
  }
  size_t size() const { return slots_.size(); }

 private:
  size_t input_stride() const { return (input_bytes_ | 127) + 1; }

  size_t input_bytes_;
  std::span<Slot> slots_;
  std::span<char> inputs_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SEGMENT_SLOT_H_
