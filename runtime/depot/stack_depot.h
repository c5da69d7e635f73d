// A stack in, a stable ID out, and back again.
//
// An InternTable of 64-bit hashes over a StackStore. As in compiler-rt, equal
// hashes mean equal stacks, so Put never reads a block that may be packed. The
// frames are stored before their node is published: whoever holds an ID can
// load it, whatever became of its writer.

#ifndef ORIGO_RUNTIME_DEPOT_STACK_DEPOT_H_
#define ORIGO_RUNTIME_DEPOT_STACK_DEPOT_H_

#include <cstdint>
#include <optional>
#include <span>

#include "runtime/depot/intern_table.h"
#include "runtime/depot/stack_store.h"
#include "runtime/depot/trace.h"

namespace origo {

class StackDepot {
 public:
  // No stack has this ID, and MemorySanitizer still takes it for a stack's.
  static constexpr StackId kUnknown{0x7fffffff};

  explicit StackDepot(Segment& segment);

  // Takes up to kMaxFrames frames. Returns nothing if the segment is full.
  std::optional<StackId> Put(std::span<const Frame> frames, uint8_t tag);

  // False if `id` names no stack.
  [[nodiscard]] bool Get(StackId id, Trace& trace) const;

  // How many origin edges start at this stack, where the caller counts them.
  uint32_t UseCount(StackId id) const;
  void CountUse(StackId id);

  uint64_t id_end() const { return table_.id_end(); }
  uint64_t size() const { return table_.size(); }
  StackStore& store() { return store_; }

 private:
  struct Entry {
    uint32_t hash_low;
    uint32_t hash_high;
    TraceId trace;
    uint32_t uses;
  };

  StackStore store_;
  InternTable<StackId, Entry> table_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_STACK_DEPOT_H_
