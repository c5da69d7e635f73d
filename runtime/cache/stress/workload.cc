#include "runtime/cache/stress/workload.h"

#include <algorithm>
#include <random>
#include <string>

#include "runtime/depot/test_segment.h"
#include "runtime/depot/test_traces.h"

namespace origo {
namespace {

// The key's digits in base 4 are the innermost frames.
OwnedTrace TraceOf(uint32_t key) {
  OwnedTrace trace{{}, static_cast<uint8_t>(key % 3)};
  for (uint64_t i = 0, rest = key; i < 16 + Mix(key) % 200; ++i, rest /= 4) {
    trace.frames.push_back(Frame{0x1000 + 4 * i + rest % 4});
  }
  return trace;
}

std::string NameOf(uint32_t key) { return std::to_string(key / 8); }

bool Agree(std::atomic<uint32_t>& record, uint32_t id) {
  const uint32_t before = record.exchange(id);
  return id != 0 && (before == 0 || before == id);
}

}  // namespace

Workload::Workload(uint64_t limit_bytes, uint32_t keys)
    : tables_(TestSegment(limit_bytes)),
      taken_(tables_.segment.Carve<std::atomic<uint32_t>>(1)[0]),
      records_(tables_.segment.Carve<Record>(keys)) {}

bool Workload::Put(uint32_t key) {
  const OwnedTrace trace = TraceOf(key);
  const auto stack = tables_.stacks.Put(trace.frames, trace.tag);
  if (!stack) return false;
  const VariableId variable = tables_.names.PutVariable(
      {Frame{key}, tables_.names.PutName(NameOf(key))});
  const Edge edge{*stack, VariableOrigin(variable)};
  const uint32_t cached = tables_.edge_cache.Find(HashOf(edge));
  const auto put = tables_.origins.Put(edge);
  if (!put || (cached != Cache::kMiss && cached != Raw(put->id))) return false;
  tables_.edge_cache.Insert(HashOf(edge), Raw(put->id));
  Record& record = records_[key];
  return Agree(record.stack, Raw(*stack)) &&
         Agree(record.variable, Raw(variable)) &&
         Agree(record.edge, Raw(put->id));
}

bool Workload::Check(uint32_t key) const {
  if (!Published(key)) return true;
  const auto edge = tables_.origins.Get(EdgeId{records_[key].edge.load()});
  if (!edge) return false;
  const auto variable = tables_.names.GetVariable(VariableOf(edge->previous));
  Trace trace;
  return variable && variable->frame == Frame{key} &&
         tables_.names.GetName(variable->name) == NameOf(key) &&
         tables_.stacks.Get(edge->here, trace) && TraceOf(key).Equals(trace);
}

bool Workload::Race(uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto before = [&](uint32_t key, uint32_t most) {
    return key - static_cast<uint32_t>(random() % (std::min(key, most) + 1));
  };
  for (uint32_t key = taken_++; key < records_.size(); key = taken_++) {
    if (!Put(key) || !Put(before(key, 3))) return false;
    if (key % 4 == 0 && !Check(before(key, 300))) return false;
  }
  return true;
}

}  // namespace origo
