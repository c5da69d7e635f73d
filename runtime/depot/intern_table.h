// A hash set in the segment that gives each distinct entry a small stable ID.
//
// Layout: counters, buckets and nodes. An ID is the index of a node; a bucket
// holds the ID of its newest node, and each node that of the one before it.
//
// Ordering: a writer takes a node by fetch_add, fills it, and publishes it with
// one release compare-and-swap on the bucket. Nodes never change afterwards. A
// writer that dies, or loses a race for the same entry, leaves a node that
// nothing refers to.
//
// Every index read from the segment is checked, and every walk is bounded.

#ifndef ORIGO_RUNTIME_DEPOT_INTERN_TABLE_H_
#define ORIGO_RUNTIME_DEPOT_INTERN_TABLE_H_

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "runtime/segment/budget.h"
#include "runtime/segment/segment.h"

namespace origo {

template <typename Id>
struct Interned {
  Id id;
  bool is_new;
};

template <typename Id, typename Entry>
class InternTable {
 public:
  // The buckets take at most `bucket_bytes`. IDs run from 1 to below `id_end`.
  InternTable(Segment& segment, uint64_t bucket_bytes, uint64_t id_end)
      : budget_(segment),
        counters_(segment.Carve<Counters>(1)[0]),
        buckets_(segment.Carve<std::atomic<uint32_t>>(std::bit_floor(
            std::clamp<uint64_t>(bucket_bytes / 4, 16, kMaxBuckets)))),
        nodes_(segment.Carve<Node>(
            std::min(id_end, budget_.limit() / sizeof(Node) + 2))),
        shift_(64 - std::countr_zero(buckets_.size())) {}

  // Finds the entry that `matches`, or adds the one that `make` returns. The
  // top bits of `hash` choose the bucket. Returns nothing if the segment is
  // full or `make` returns nothing.
  template <typename Matches, typename Make>
  std::optional<Interned<Id>> Intern(uint64_t hash, Matches matches,
                                     Make make) {
    std::atomic<uint32_t>& bucket = buckets_[hash >> shift_];
    uint32_t head = bucket.load(std::memory_order_acquire);
    if (const uint32_t found = Find(head, 0, matches)) {
      return Interned<Id>{static_cast<Id>(found), false};
    }
    const std::optional<Entry> entry = make();
    if (!entry || !budget_.Charge(sizeof(Node))) return std::nullopt;
    const uint64_t index =
        counters_.taken.fetch_add(1, std::memory_order_relaxed) + 1;
    if (index >= nodes_.size()) {
      budget_.Refund(sizeof(Node));
      budget_.MarkFull();
      return std::nullopt;
    }
    nodes_[index].entry = *entry;
    while (true) {
      const uint32_t searched = head;
      nodes_[index].next = head;
      if (bucket.compare_exchange_weak(head, static_cast<uint32_t>(index),
                                       std::memory_order_acq_rel)) {
        counters_.published.fetch_add(1, std::memory_order_relaxed);
        return Interned<Id>{static_cast<Id>(index), true};
      }
      if (const uint32_t found = Find(head, searched, matches)) {
        return Interned<Id>{static_cast<Id>(found), false};
      }
    }
  }

  // Null if `id` was never given out.
  Entry* Get(Id id) const {
    const uint64_t index = static_cast<uint64_t>(id);
    return index != 0 && index < id_end() ? &nodes_[index].entry : nullptr;
  }

  // One past the largest ID. A few below it may belong to no entry.
  uint64_t id_end() const { return std::min(taken() + 1, nodes_.size()); }
  uint64_t size() const {
    return counters_.published.load(std::memory_order_relaxed);
  }
  uint64_t bytes() const { return (id_end() - 1) * sizeof(Node); }

 private:
  static constexpr uint64_t kMaxBuckets = uint64_t{1} << 22;
  static constexpr int kMaxChain = 1 << 16;

  struct Counters {
    std::atomic<uint64_t> taken;
    std::atomic<uint64_t> published;
  };

  struct Node {
    Entry entry;
    uint32_t next;
  };

  uint64_t taken() const {
    return std::min<uint64_t>(counters_.taken.load(std::memory_order_relaxed),
                              nodes_.size());
  }

  template <typename Matches>
  uint32_t Find(uint32_t index, uint32_t stop, Matches& matches) const {
    for (int step = 0; index != stop && index < nodes_.size() && index != 0 &&
                       step < kMaxChain;
         ++step) {
      if (matches(nodes_[index].entry)) return index;
      index = nodes_[index].next;
    }
    return 0;
  }

  Budget budget_;
  Counters& counters_;
  std::span<std::atomic<uint32_t>> buckets_;
  std::span<Node> nodes_;
  int shift_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_INTERN_TABLE_H_
