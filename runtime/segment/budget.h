// The one bound on everything in a segment that grows.

#ifndef ORIGO_RUNTIME_SEGMENT_BUDGET_H_
#define ORIGO_RUNTIME_SEGMENT_BUDGET_H_

#include <atomic>
#include <cstdint>

#include "runtime/segment/segment.h"

namespace origo {

// A view of the counters in Control. A writer that dies after Charge wastes
// what it charged, and nothing else.
class Budget {
 public:
  // Tables of a fixed size (hash buckets and L2 caches) may take this share of
  // the limit between them. The rest is charged as it is used.
  static constexpr uint64_t kFixedShareDivisor = 4;

  explicit Budget(const Segment& segment)
      : control_(&segment.control()),
        limit_(segment.geometry().depot_limit_bytes -
               segment.geometry().depot_limit_bytes / kFixedShareDivisor) {}

  // Takes `bytes`, or marks the segment full and returns false.
  [[nodiscard]] bool Charge(uint64_t bytes) const {
    if (control_->held_bytes.fetch_add(bytes, kRelaxed) + bytes <= limit_) {
      return true;
    }
    Refund(bytes);
    MarkFull();
    return false;
  }

  void Refund(uint64_t bytes) const {
    control_->held_bytes.fetch_sub(bytes, kRelaxed);
  }

  // For a table that ran out of IDs before the bytes ran out.
  void MarkFull() const { control_->full.store(1, kRelaxed); }

  bool full() const { return control_->full.load(kRelaxed) != 0; }
  uint64_t held() const { return control_->held_bytes.load(kRelaxed); }
  uint64_t limit() const { return limit_; }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  Control* control_;
  uint64_t limit_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SEGMENT_BUDGET_H_
