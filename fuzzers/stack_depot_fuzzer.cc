// The stack depot against a model, until it is full and beyond: one stack has
// one ID, and the ID gives back the stack and its use count.

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "fuzzers/fuzz.h"
#include "fuzzers/fuzzed_traces.h"
#include "runtime/depot/stack_depot.h"
#include "runtime/depot/stack_packer.h"
#include "runtime/depot/test_segment.h"

namespace origo {

void Fuzz(FuzzedDataProvider& input) {
  Segment segment = TestSegment(input.ConsumeBool() ? 64 << 10 : 2 << 10);
  StackDepot depot(segment);
  FuzzedTraces traces(input);
  std::map<std::pair<std::vector<Frame>, uint8_t>, StackId> ids;
  std::map<StackId, uint32_t> uses;
  while (input.remaining_bytes() > 0) {
    const OwnedTrace& trace = traces.Next();
    const auto id = depot.Put(trace.frames, trace.tag);
    if (!id) {
      Check(Budget(segment).full() && !ids.contains({trace.frames, trace.tag}));
      continue;
    }
    Check(ids.try_emplace({trace.frames, trace.tag}, *id).first->second == *id);
    if (*id != StackId::kEmpty) {
      depot.CountUse(*id);
      Check(depot.UseCount(*id) == ++uses[*id]);
    }
    if (input.ConsumeBool()) PackCompletedBlocks(depot.store());
  }
  Check(depot.size() == uses.size());
  for (const auto& [key, id] : ids) {
    Trace trace;
    Check(depot.Get(id, trace) &&
          OwnedTrace{key.first, key.second}.Equals(trace));
  }
}

}  // namespace origo
