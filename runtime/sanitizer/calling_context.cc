#include "runtime/sanitizer/calling_context.h"

#include <algorithm>
#include <atomic>

#include "runtime/segment/segment.h"

ORIGO_THREAD_LOCAL origo::Context __origo_ring{};

namespace origo {
namespace {

// Calls `visit(return address, its module's bias)` for at most `frames` frames.
// True if it stopped because the ring holds the rest.
template <bool kStopAtRing, typename Visit>
[[gnu::always_inline]] inline bool Walk(const FrameRecord* frame, size_t frames,
                                        Visit visit) {
  auto [bottom, top] = CurrentStackBounds();
  for (; frames != 0; --frames) {
    const auto address = reinterpret_cast<uintptr_t>(frame);
    if (address <= bottom || address >= top ||
        top - address <= sizeof(FrameRecord) || address % sizeof(void*) != 0 ||
        frame->return_address < kPageBytes) {
      break;
    }
    const uint64_t bias =
        kStopAtRing ? ModuleAt(frame->return_address).bias : 0;
    visit(frame->return_address, bias);
    if (kStopAtRing && frame->parent > frame &&
        RingEndsAtCallerOf(frame, bias)) {
      return true;
    }
    bottom = address;
    frame = frame->parent;
  }
  return false;
}

// Adds entries for the frames that the ring lacks, the last for `frame`.
uint64_t Push(const FrameRecord* frame, uint64_t bias) {
  std::array<uint64_t, kMaxContextWindow> places;
  size_t size = 0;
  const bool joins_ring = Walk<true>(
      frame, kContextWindow, [&](uintptr_t address, uint64_t module_bias) {
        places[size++] = address + module_bias;
      });
  uint64_t position = __origo_ring.top;
  uint64_t hash = joins_ring ? ContextEntryAt(position).hash : 0;
  const size_t entries = joins_ring ? size : kContextWindow + 1;
  const uint64_t top =
      (position + entries * sizeof(ContextEntry)) & kContextMask;
  // Claim the entries first: a signal handler pushes above `top`.
  ContextEntryAt(top).tag = 0;
  __origo_ring.top = top;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  for (size_t i = entries; i-- > 0;) {
    if (i < size) hash = (hash + places[i]) * kContextMultiplier;
    position += sizeof(ContextEntry);
    ContextEntryAt(position) = {hash, 0};
  }
  std::atomic_signal_fence(std::memory_order_seq_cst);
  ContextEntryAt(top).tag = reinterpret_cast<uintptr_t>(frame) + bias;
  return top;
}

}  // namespace

uint64_t Callers::Hash(size_t frames) const {
  uint64_t hash = 0;
  for (size_t i = std::min(size, frames); i-- > 0;) {
    hash = (hash + addresses[i] + ModuleAt(addresses[i]).bias) *
           kContextMultiplier;
  }
  return hash;
}

Callers Unwind(const FrameRecord* frame) {
  Callers callers;
  Walk<false>(frame, kContextWindow, [&](uintptr_t address, uint64_t) {
    callers.addresses[callers.size++] = address;
  });
  return callers;
}

uint64_t HashOfCallers(const FrameRecord* frame, size_t frames) {
  uint64_t hash = 0;
  size_t walked = 0;
  const bool joins_ring =
      Walk<true>(frame, frames, [&](uintptr_t address, uint64_t bias) {
        hash += (address + bias) * kContextPowers[++walked];
      });
  return joins_ring
             ? hash + HashOfRing(frames - walked) * kContextPowers[walked]
             : hash;
}

ContextScope::ContextScope(const FrameRecord* frame)
    : outer_(__origo_ring.top), own_(Push(frame, internal::executable.bias)) {}

ContextScope::~ContextScope() {
  ContextEntryAt(own_).tag = 0;
  __origo_ring.top = outer_;
}

}  // namespace origo

extern "C" ORIGO_EXPORT __attribute__((preserve_most)) uint64_t
__origo_context_resync(const origo::FrameRecord* frame, uint64_t bias) {
  return origo::Push(frame, bias);
}
