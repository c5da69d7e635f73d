// compiler-rt's stack traces, and Origo's way of putting off the unwinding.

#ifndef ORIGO_RUNTIME_SANITIZER_STACK_TRACE_H_
#define ORIGO_RUNTIME_SANITIZER_STACK_TRACE_H_

#include <array>
#include <cstdint>
#include <span>

#include "runtime/depot/trace.h"
#include "runtime/sanitizer/cached_depots.h"

namespace origo {

// __sanitizer::StackTrace
struct StackTrace {
  static constexpr uint8_t kAllocation = 1;
  static constexpr uint8_t kDeallocation = 2;
  static constexpr uint8_t kFields = 102;

  std::span<const uintptr_t> addresses() const { return {trace, size}; }

  const uintptr_t* trace;
  uint32_t size;
  uint32_t tag;
};

// __sanitizer::BufferedStackTrace
struct BufferedStackTrace : StackTrace {
  BufferedStackTrace() : StackTrace{nullptr, 0, 0} { trace = buffer.data(); }

  std::array<uintptr_t, kMaxFrames> buffer;
  uintptr_t top_frame_bp;
};

// compiler-rt unwinds first and decides later whether it needs the stack. So
// its unwinder is replaced by one that only notes the Site, behind a second
// "frame" that no code can have. Whoever takes a StackTrace checks for that.
inline constexpr uintptr_t kDeferredMark = 0xdefe77ed0517e000;

inline void Defer(BufferedStackTrace& stack, uintptr_t pc, uintptr_t frame,
                  uint32_t depth) {
  stack.size = 2;
  stack.buffer[0] = pc;
  stack.buffer[1] = kDeferredMark;
  stack.buffer[2] = frame;
  stack.buffer[3] = depth;
}

inline bool IsDeferred(const StackTrace& stack) {
  return stack.size == 2 && stack.trace[1] == kDeferredMark;
}

inline Site SiteOf(const StackTrace& deferred, uint8_t tag) {
  return {deferred.trace[0],
          reinterpret_cast<const FrameRecord*>(deferred.trace[2]),
          static_cast<uint8_t>(deferred.trace[3]), tag};
}

[[gnu::always_inline]] inline StackId StackIdOf(const StackTrace& stack,
                                                uint8_t tag) {
  if (IsDeferred(stack)) [[likely]] {
    return StackAt(SiteOf(stack, tag));
  }
  return PutStack(stack.addresses(), tag);
}

// BufferedStackTrace::UnwindImpl, which each sanitizer defines for itself.
ORIGO_WRAP("_ZN11__sanitizer18BufferedStackTrace10UnwindImplEmmPvbj", void,
           UnwindStack, BufferedStackTrace* stack, uintptr_t pc, uintptr_t bp,
           void* context, bool fast, uint32_t depth);

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_STACK_TRACE_H_
