// What one input added to a profile.
//
// A profiled worker runs one input, and is the only writer of its slot's
// ledger. The supervisor adds the ledger to the profile after the worker has
// finished. That of a worker that died is never read, so no input counts twice.

#ifndef ORIGO_RUNTIME_SEGMENT_LEDGER_H_
#define ORIGO_RUNTIME_SEGMENT_LEDGER_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "runtime/segment/ids.h"

namespace origo {

struct HeapCounts {
  void Add(const HeapCounts& other) {
    allocations += other.allocations;
    bytes += other.bytes;
    smallest = std::min(smallest, other.smallest);
    largest = std::max(largest, other.largest);
    accesses += other.accesses;
    lifetime += other.lifetime;
  }

  uint64_t allocations = 0;
  uint64_t bytes = 0;
  uint64_t smallest = UINT64_MAX;
  uint64_t largest = 0;
  uint64_t accesses = 0;
  // For each block, the allocations that were made while it lived.
  uint64_t lifetime = 0;
};

struct HeapRecord {
  StackId stack;
  HeapCounts counts;
};

struct LineRecord {
  Frame unit;  // Its description; see runtime/cache/profiling.h.
  uint64_t counter;
  uint64_t count;
};

template <typename Record, uint32_t kCapacity>
struct RecordList {
  // False if the list is full.
  bool Append(const Record& record) {
    if (size >= kCapacity) return false;
    items[size++] = record;
    return true;
  }

  std::span<const Record> records() const {
    return {items.data(), std::min(size, uint32_t{kCapacity})};
  }

  uint32_t size;
  std::array<Record, kCapacity> items;
};

struct Ledger {
  void Clear() { incomplete = stack_accesses = heap.size = lines.size = 0; }

  uint64_t incomplete;  // Non-zero if the depot or a list was full.
  uint64_t stack_accesses;
  RecordList<HeapRecord, 1 << 20> heap;
  RecordList<LineRecord, 1 << 21> lines;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SEGMENT_LEDGER_H_
