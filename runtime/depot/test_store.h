// A stack store on its own segment that remembers what it was given.

#ifndef ORIGO_RUNTIME_DEPOT_TEST_STORE_H_
#define ORIGO_RUNTIME_DEPOT_TEST_STORE_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/depot/stack_store.h"
#include "runtime/depot/test_segment.h"
#include "runtime/depot/test_traces.h"

namespace origo {

struct TestStore {
  explicit TestStore(uint64_t limit_mb)
      : segment(TestSegment(limit_mb << 20)), store(segment) {}

  std::optional<StackStore::Stored> Add(OwnedTrace trace) {
    const auto stored = store.Store(trace.frames, trace.tag);
    if (stored) added.emplace_back(stored->id, std::move(trace));
    return stored;
  }

  // Acts as a writer of `size` frames that dies after `written` words.
  void Abandon(uint8_t size, size_t written) {
    const StackBlocks& blocks = store.blocks();
    const uint64_t count = 1 + size;
    if (!blocks.budget.Charge(count * sizeof(Frame))) return;
    const uint64_t start = blocks.counters.taken_words.fetch_add(count);
    if (start % blocks.block_words + count > blocks.block_words) return;
    for (size_t i = 0; i < count && i < written; ++i) {
      blocks.words[start + i] = i == 0 ? TraceHead{size, 1}.word() : 200;
    }
  }

  // False if the segment filled first.
  template <typename Traces>
  bool CompleteBlock(Traces& traces) {
    while (const auto stored = Add(traces.Next())) {
      if (stored->completed_block) return true;
    }
    return false;
  }

  bool Loads(size_t index) const {
    Trace trace;
    return store.Load(added[index].first, trace) &&
           added[index].second.Equals(trace);
  }

  // Tries every `stride`th trace.
  size_t CountLost(size_t stride = 1) const {
    size_t lost = 0;
    for (size_t i = 0; i < added.size(); i += stride) lost += Loads(i) ? 0 : 1;
    return lost;
  }

  uint64_t block_bytes() const {
    return store.blocks().block_words * sizeof(Frame);
  }

  Segment segment;
  StackStore store;
  std::vector<std::pair<TraceId, OwnedTrace>> added;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_TEST_STORE_H_
