#include "runtime/depot/stack_depot.h"

#include <atomic>

#include "runtime/depot/hash.h"

namespace origo {

StackDepot::StackDepot(Segment& segment)
    : store_(segment),
      table_(segment, segment.geometry().depot_limit_bytes / 32,
             Raw(kUnknown)) {}

std::optional<StackId> StackDepot::Put(std::span<const Frame> frames,
                                       uint8_t tag) {
  if (frames.empty() && tag == 0) return StackId::kEmpty;
  uint64_t hash = Mix(frames.size() << 8 | tag);
  for (const Frame frame : frames) hash = Combine(hash, Raw(frame));
  const auto low = static_cast<uint32_t>(hash);
  const auto high = static_cast<uint32_t>(hash >> 32);
  const auto interned = table_.Intern(
      hash,
      [&](const Entry& entry) {
        return entry.hash_low == low && entry.hash_high == high;
      },
      [&]() -> std::optional<Entry> {
        const auto stored = store_.Store(frames, tag);
        if (!stored) return std::nullopt;
        return Entry{low, high, stored->id, 0};
      });
  if (!interned) return std::nullopt;
  return interned->id;
}

bool StackDepot::Get(StackId id, Trace& trace) const {
  if (id == StackId::kEmpty) return store_.Load(TraceId::kEmpty, trace);
  const Entry* entry = table_.Get(id);
  return entry != nullptr && store_.Load(entry->trace, trace);
}

uint32_t StackDepot::UseCount(StackId id) const {
  Entry* entry = table_.Get(id);
  if (entry == nullptr) return 0;
  return std::atomic_ref(entry->uses).load(std::memory_order_relaxed);
}

void StackDepot::CountUse(StackId id) {
  if (Entry* entry = table_.Get(id)) {
    std::atomic_ref(entry->uses).fetch_add(1, std::memory_order_relaxed);
  }
}

}  // namespace origo
