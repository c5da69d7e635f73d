// What the supervisor knows of one process: its progress, its current input and
// what the sanitizer has seen in the current execution.
//
// Only that process writes its slot. While it runs, the supervisor reads the
// atomics alone; it reads the rest after the process has died. An observation
// is complete before `count` includes it.

#ifndef ORIGO_RUNTIME_SEGMENT_SLOT_H_
#define ORIGO_RUNTIME_SEGMENT_SLOT_H_

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/segment/ids.h"
#include "runtime/segment/segment.h"

namespace origo {

// Text that need not end in a NUL.
using ShortText = std::array<char, 64>;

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
  static constexpr uint32_t kCapacity = 128;

  uint32_t count;
  std::array<Observation, kCapacity> items;
};

struct alignas(kPageBytes) Slot {
  std::atomic<uint64_t> executions;  // Started by this process.
  std::atomic<uint32_t> running;     // Inside the target.
  std::atomic<uint32_t> position;    // Index of the current input in a batch.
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
