#include "runtime/sanitizer/calling_context.h"

#include <algorithm>
#include <atomic>

#include "runtime/segment/segment.h"

ORIGO_THREAD_LOCAL origo::Context __origo_context{};

namespace origo {
namespace {

uint64_t PlaceOf(uintptr_t address) { return address + ModuleAt(address).bias; }

template <bool kStopAtRing>
Callers Walk(const FrameRecord* frame) {
  Callers callers;
  auto [bottom, top] = CurrentStackBounds();
  while (callers.size < kContextWindow) {
    const auto address = reinterpret_cast<uintptr_t>(frame);
    if (address <= bottom || address >= top ||
        top - address <= sizeof(FrameRecord) || address % sizeof(void*) != 0 ||
        frame->return_address < kPageBytes) {
      break;
    }
    callers.addresses[callers.size++] = frame->return_address;
    if (kStopAtRing && frame->parent > frame &&
        RingEndsAtCallerOf(frame, ModuleAt(frame->return_address).bias)) {
      callers.joins_ring = true;
      break;
    }
    bottom = address;
    frame = frame->parent;
  }
  return callers;
}

// Adds entries for the frames that the ring lacks, the last for `frame`.
uint64_t Push(const FrameRecord* frame, uint64_t bias) {
  const Callers callers = UnwindToRing(frame);
  uint64_t position = __origo_context.top;
  uint64_t hash = callers.joins_ring ? ContextEntryAt(position).hash : 0;
  const size_t entries = callers.joins_ring ? callers.size : kContextWindow + 1;
  const uint64_t top =
      (position + entries * sizeof(ContextEntry)) & kContextMask;
  // Claim the entries first: a signal handler pushes above `top`.
  ContextEntryAt(top).tag = 0;
  __origo_context.top = top;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  for (size_t i = entries; i-- > 0;) {
    if (i < callers.size) {
      hash = (hash + PlaceOf(callers.addresses[i])) * kContextMultiplier;
    }
    position += sizeof(ContextEntry);
    ContextEntryAt(position) = {hash, 0};
  }
  std::atomic_signal_fence(std::memory_order_seq_cst);
  ContextEntryAt(top).tag = reinterpret_cast<uintptr_t>(frame) + bias;
  return top;
}

}  // namespace

uint64_t Callers::Hash(size_t frames) const {
  const size_t listed = std::min(size, frames);
  uint64_t hash = joins_ring ? HashOfRing(frames - listed) : 0;
  for (size_t i = listed; i-- > 0;) {
    hash = (hash + PlaceOf(addresses[i])) * kContextMultiplier;
  }
  return hash;
}

Callers Unwind(const FrameRecord* frame) { return Walk<false>(frame); }

Callers UnwindToRing(const FrameRecord* frame) { return Walk<true>(frame); }

ContextScope::ContextScope(const FrameRecord* frame)
    : outer_(__origo_context.top),
      own_(Push(frame, internal::executable.bias)) {}

ContextScope::~ContextScope() {
  ContextEntryAt(own_).tag = 0;
  __origo_context.top = outer_;
}

}  // namespace origo

extern "C" ORIGO_EXPORT __attribute__((preserve_most)) uint64_t
__origo_context_resync(const origo::FrameRecord* frame, uint64_t bias) {
  return origo::Push(frame, bias);
}
