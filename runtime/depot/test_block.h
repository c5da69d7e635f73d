// The words of a block, outside any segment.

#ifndef ORIGO_RUNTIME_DEPOT_TEST_BLOCK_H_
#define ORIGO_RUNTIME_DEPOT_TEST_BLOCK_H_

#include <cstdint>
#include <map>
#include <vector>

#include "runtime/depot/packed_block.h"
#include "runtime/depot/test_traces.h"

namespace origo {

struct TestBlock {
  void Add(const OwnedTrace& trace) {
    traces[words.size()] = trace;
    words.push_back(
        TraceHead{static_cast<uint8_t>(trace.frames.size()), trace.tag}.word());
    for (const Frame frame : trace.frames) words.push_back(Raw(frame));
  }

  enum Outcome : uint8_t { kRight, kRefused, kWrong };

  Outcome Load(Bytes packed, size_t offset) const {
    Trace trace;
    if (!LoadPacked(packed, offset, trace)) return kRefused;
    const auto stored = traces.find(offset);
    return stored != traces.end() && stored->second.Equals(trace) ? kRight
                                                                  : kWrong;
  }

  // What Load gives when nothing is damaged.
  Outcome Expected(size_t offset) const {
    return traces.contains(offset) ? kRight : kRefused;
  }

  std::vector<uint64_t> words;
  std::map<size_t, OwnedTrace> traces;  // By offset.
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_TEST_BLOCK_H_
