// The runtime's side of runtime/cache/context.h.

#ifndef ORIGO_RUNTIME_SANITIZER_CALLING_CONTEXT_H_
#define ORIGO_RUNTIME_SANITIZER_CALLING_CONTEXT_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/cache/context.h"
#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/modules.h"

extern "C" ORIGO_EXPORT ORIGO_THREAD_LOCAL origo::Context __origo_ring;

namespace origo {

// What a frame pointer points at.
struct FrameRecord {
  const FrameRecord* parent;
  uintptr_t return_address;
};

#define ORIGO_THIS_FRAME() \
  static_cast<const ::origo::FrameRecord*>(__builtin_frame_address(0))

struct StackBounds {
  uintptr_t bottom = 0;
  uintptr_t top = 0;
};

// Defined by the tool that uses the context, such as a sanitizer. A stack of
// more than kContextWindow frames is never cached.
inline constexpr size_t kMaxContextWindow = 32;
extern const size_t kContextWindow;
StackBounds CurrentStackBounds();

// kContextMultiplier to the power of the index.
inline constexpr auto kContextPowers = [] {
  std::array<uint64_t, kMaxContextWindow + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) {
    powers[i] = powers[i - 1] * kContextMultiplier;
  }
  return powers;
}();

inline ContextEntry& ContextEntryAt(uint64_t position) {
  return *reinterpret_cast<ContextEntry*>(
      reinterpret_cast<char*>(__origo_ring.ring.data()) +
      (position & kContextMask));
}

// The hash of the ring's last `frames` entries.
inline uint64_t HashOfRing(size_t frames) {
  const uint64_t top = __origo_ring.top;
  return ContextEntryAt(top).hash -
         ContextEntryAt(top - frames * sizeof(ContextEntry)).hash *
             kContextPowers[frames];
}

// Whether the ring's top entry belongs to the function that called `frame`'s.
inline bool RingEndsAtCallerOf(const FrameRecord* frame, uint64_t bias) {
  return ContextEntryAt(__origo_ring.top).tag ==
         reinterpret_cast<uintptr_t>(frame->parent) + bias;
}

// Return addresses, innermost first, as compiler-rt's fast unwinder finds them.
struct Callers {
  // The hash of the innermost `frames`, of at most kContextWindow.
  uint64_t Hash(size_t frames) const;

  size_t size = 0;
  std::array<uintptr_t, kMaxContextWindow> addresses;
};

Callers Unwind(const FrameRecord* frame);

// Unwind(frame).Hash(frames), unwinding only as far as the ring's top entry.
uint64_t HashOfCallers(const FrameRecord* frame, size_t frames);

// Gives the enclosing function an entry in the ring, as the pass would.
class ContextScope {
 public:
  explicit ContextScope(const FrameRecord* frame);
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;
  ~ContextScope();

 private:
  uint64_t outer_;
  uint64_t own_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_CALLING_CONTEXT_H_
