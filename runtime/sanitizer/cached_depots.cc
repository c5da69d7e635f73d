#include "runtime/sanitizer/cached_depots.h"

#include <algorithm>
#include <array>
#include <utility>

namespace origo {
namespace internal {

ORIGO_THREAD_LOCAL decltype(stack_l1) stack_l1{};
ORIGO_THREAD_LOCAL decltype(edge_l1) edge_l1{};

namespace {

using Addresses = std::array<uintptr_t, kMaxContextWindow + 1>;

void Verify(const Site& site, StackId cached) {
  Addresses addresses;
  const size_t size = ReferenceUnwind(site, addresses);
  const StackId unwound = PutStack({addresses.data(), size}, site.tag);
  if (unwound == cached || unwound == StackDepot::kUnknown) return;
  ProcessTables().segment.control().cache.disagreements.fetch_add(1);
  WriteError("origo: verify: a cached stack differs from the unwound one\n");
}

}  // namespace

StackId FindStack(uintptr_t pc, const FrameRecord* frame, uint8_t depth,
                  uint8_t tag) {
  const Site site{pc, frame, depth, tag};
  Tables& tables = ProcessTables();
  const uint64_t place = pc + ModuleAt(pc).bias;
  const uint64_t key =
      KeyOf(site, place, HashOfCallers(frame, CallersIn(site)));
  if (const uint32_t id = stack_l1.Find(key, tables.stack_cache)) {
    if (process_settings.verify) Verify(site, StackId{id});
    return StackId{id};
  }
  const Callers callers = Unwind(frame);
  Addresses addresses{pc};
  const uintptr_t* end = std::remove_copy(
      callers.addresses.data(), callers.addresses.data() + callers.size,
      &addresses[1], pc);
  const StackId id = PutStack(
      {addresses.data(), std::min<size_t>(end - addresses.data(), depth)}, tag);
  // The key that goes in comes from the frames themselves, never from the ring.
  // A ring that has gone wrong can then cause a miss, but no wrong entry.
  if (id != StackDepot::kUnknown) {
    stack_l1.Insert(KeyOf(site, place, callers.Hash(CallersIn(site))), Raw(id),
                    tables.stack_cache);
  }
  return id;
}

EdgeId FindEdge(Edge edge) {
  Tables& tables = ProcessTables();
  const uint64_t key = HashOf(edge);
  if (const uint32_t id = edge_l1.Find(key, tables.edge_cache)) {
    return EdgeId{id};
  }
  const auto interned = tables.origins.Put(edge);
  if (!interned) {
    WarnThatDepotIsFull();
    return EdgeId::kNone;
  }
  edge_l1.Insert(key, Raw(interned->id), tables.edge_cache);
  return interned->id;
}

}  // namespace internal

void FlushCacheCounts() {
  SharedCacheCounts& shared = ProcessTables().segment.control().cache;
  for (CacheCounts* own :
       {&internal::stack_l1.counts(), &internal::edge_l1.counts()}) {
    const CacheCounts counts = std::exchange(*own, {});
    shared.l1_hits.fetch_add(counts.l1_hits, std::memory_order_relaxed);
    shared.l2_hits.fetch_add(counts.l2_hits, std::memory_order_relaxed);
    shared.misses.fetch_add(counts.misses, std::memory_order_relaxed);
  }
}

}  // namespace origo
