#include "runtime/depot/stack_store.h"

#include <algorithm>

namespace origo {

StackStore::StackStore(Segment& segment)
    : budget_(segment),
      used_(segment.Carve<std::atomic<uint64_t>>(1)[0]),
      words_(segment.Carve<Frame>(budget_.limit() / sizeof(Frame))) {}

std::optional<StackStore::Stored> StackStore::Store(
    std::span<const Frame> frames, uint8_t tag) {
  if (frames.empty() && tag == 0) return Stored{TraceId::kEmpty, false};
  const size_t words = frames.size() + 1;
  if (!budget_.Charge(words * sizeof(Frame))) return std::nullopt;
  const uint64_t start = used_.fetch_add(words, std::memory_order_relaxed);
  if (start > words_.size() - words) return std::nullopt;
  words_[start] = Frame{frames.size() | size_t{tag} << 8};
  std::ranges::copy(frames, &words_[start + 1]);
  return Stored{static_cast<TraceId>(start + 1), false};
}

bool StackStore::Load(TraceId id, Trace& trace) const {
  trace.size = trace.tag = 0;
  if (id == TraceId::kEmpty) return true;
  if (Raw(id) > words_.size()) return false;
  const uint64_t head = Raw(words_[Raw(id) - 1]);
  const auto size = static_cast<uint8_t>(head);
  if (size > words_.size() - Raw(id)) return false;
  trace.size = size;
  trace.tag = static_cast<uint8_t>(head >> 8);
  std::copy_n(words_.data() + Raw(id), size, trace.buffer.begin());
  return true;
}

}  // namespace origo
