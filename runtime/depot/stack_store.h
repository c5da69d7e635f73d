// The frames of every trace, appended to blocks that a supervisor may pack.
// stack_blocks.h states the layout and the ordering. Store and Load take no
// lock and allocate nothing, so a signal handler may call them.

#ifndef ORIGO_RUNTIME_DEPOT_STACK_STORE_H_
#define ORIGO_RUNTIME_DEPOT_STACK_STORE_H_

#include <cstdint>
#include <optional>
#include <span>

#include "runtime/depot/stack_blocks.h"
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

  explicit StackStore(Segment& segment) : blocks_(segment) {}

  // Appends up to kMaxFrames frames. Returns nothing if the segment is full.
  std::optional<Stored> Store(std::span<const Frame> frames, uint8_t tag);

  // False if `id` names no trace. A packed block stays packed.
  [[nodiscard]] bool Load(TraceId id, Trace& trace) const;

  // What the traces take now, and what packing has freed so far.
  uint64_t bytes() const;
  uint64_t freed_bytes() const;

  const StackBlocks& blocks() const { return blocks_; }

 private:
  bool Write(uint64_t start, std::span<const Frame> frames, uint8_t tag);
  bool Read(uint64_t start, Trace& trace) const;

  StackBlocks blocks_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_STACK_STORE_H_
