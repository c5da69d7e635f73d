// The origin depot against a model, with few buckets and little room: one edge
// has one ID, is new once, and leads to the root of its chain.

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "fuzzers/fuzz.h"
#include "runtime/depot/origin_depot.h"
#include "runtime/depot/test_segment.h"

namespace origo {
namespace {

struct Chain {
  OriginId end;
  OriginId root;
};

}  // namespace

void Fuzz(FuzzedDataProvider& input) {
  Segment segment = TestSegment(1 << 10);
  OriginDepot depot(segment);
  std::map<std::pair<StackId, OriginId>, EdgeId> ids;
  std::vector<Chain> chains;
  for (const OriginId root :
       {HeapOrigin(StackId{1}), VariableOrigin(VariableId{1})}) {
    chains.push_back({root, root});
  }
  while (input.remaining_bytes() > 0) {
    const Chain chain =
        chains[input.ConsumeIntegralInRange<size_t>(0, chains.size() - 1)];
    const StackId here{input.ConsumeBool() ? input.ConsumeIntegral<uint32_t>()
                                           : input.ConsumeIntegral<uint8_t>()};
    const bool known = ids.contains({here, chain.end});
    const auto put = depot.Put({here, chain.end});
    if (!put) {
      Check(Budget(segment).full() && !known);
      continue;
    }
    Check(put->is_new != known);
    Check(ids.try_emplace({here, chain.end}, put->id).first->second == put->id);
    chains.push_back(
        {ChainedOrigin(put->id, DepthOf(chain.end) % 7 + 1), chain.root});
    Check(depot.Root(chains.back().end) == chain.root);
  }
  Check(depot.size() == ids.size() && depot.bytes() == Budget(segment).held());
  for (const auto& [key, id] : ids) {
    Check(depot.Get(id) == Edge{key.first, key.second});
  }
}

}  // namespace origo
