// The links of origin chains: (here, previous) in, a stable ID out, and back.
// An InternTable, which states the layout and the ordering.

#ifndef ORIGO_RUNTIME_DEPOT_ORIGIN_DEPOT_H_
#define ORIGO_RUNTIME_DEPOT_ORIGIN_DEPOT_H_

#include <cstdint>
#include <optional>

#include "runtime/depot/hash.h"
#include "runtime/depot/intern_table.h"
#include "runtime/depot/origin.h"

namespace origo {

struct Edge {
  StackId here;       // Where the value was copied.
  OriginId previous;  // Where it came from.

  bool operator==(const Edge&) const = default;
};

// One-to-one, so it also serves as the edge's cache key. Only its top bits are
// well mixed. //bench/depot:edge_hash compares it with others on real keys.
constexpr uint64_t HashOf(Edge edge) {
  return (uint64_t{Raw(edge.here)} << 32 | Raw(edge.previous)) * kGoldenRatio;
}

class OriginDepot {
 public:
  explicit OriginDepot(Segment& segment)
      : table_(segment, segment.geometry().depot_limit_bytes / 32,
               kOriginIndexEnd - 1) {}

  // Returns nothing if the segment is full.
  std::optional<Interned<EdgeId>> Put(Edge edge) {
    return table_.Intern(
        HashOf(edge), [&](const Edge& other) { return other == edge; },
        [&] { return std::optional(edge); });
  }

  std::optional<Edge> Get(EdgeId id) const {
    const Edge* edge = table_.Get(id);
    return edge == nullptr ? std::nullopt : std::optional(*edge);
  }

  // Where the chain that ends in `origin` starts; kNone if it cannot be read.
  OriginId Root(OriginId origin) const {
    // A link is younger than the one before it, so a sound chain always ends.
    for (uint32_t younger = kOriginIndexEnd; IsChainedOrigin(origin);) {
      const EdgeId id = EdgeOf(origin);
      const std::optional<Edge> edge = Get(id);
      if (!edge || Raw(id) >= younger) return OriginId::kNone;
      younger = Raw(id);
      origin = edge->previous;
    }
    return origin;
  }

  uint64_t id_end() const { return table_.id_end(); }
  uint64_t size() const { return table_.size(); }
  uint64_t bytes() const { return table_.bytes(); }

 private:
  InternTable<EdgeId, Edge> table_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_ORIGIN_DEPOT_H_
