// The frames of every trace, appended to blocks.

#ifndef ORIGO_RUNTIME_DEPOT_STACK_STORE_H_
#define ORIGO_RUNTIME_DEPOT_STACK_STORE_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "runtime/depot/trace.h"
#include "runtime/segment/budget.h"
#include "runtime/segment/segment.h"

namespace origo {

class StackStore {
 public:
  struct Stored {
    TraceId id;
    bool completed_block;
  };

  explicit StackStore(Segment& segment);

  // Appends up to kMaxFrames frames. Returns nothing if the segment is full.
  std::optional<Stored> Store(std::span<const Frame> frames, uint8_t tag);

  // False if `id` names no trace.
  [[nodiscard]] bool Load(TraceId id, Trace& trace) const;

 private:
  Budget budget_;
  std::atomic<uint64_t>& used_;
  std::span<Frame> words_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_STACK_STORE_H_
