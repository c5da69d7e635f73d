// After each exception and longjmp, AddressSanitizer looks for the frames that
// were left among the 32,000 of its fake stack. This does so 64 at a time.

#include <array>

#include "runtime/sanitizer/asan/stock.h"
#include "runtime/sanitizer/bytes.h"

namespace origo::asan {

constexpr size_t kFrameClasses = 11;

// __asan::FakeStack. A page later comes one flag for each frame, class by
// class, and then the frames.
struct FakeStack {
  std::array<uintptr_t, kFrameClasses> hints;
  size_t log_class_bytes;
  bool needs_collecting;
};

struct FakeFrame {
  std::array<uintptr_t, 3> description;
  uintptr_t real_stack;
};

void CollectFrames(FakeStack& stack, uintptr_t real_stack)
    ORIGO_SYMBOL("_ZN6__asan9FakeStack2GCEm");

void CollectFrames(FakeStack& stack, uintptr_t real_stack) {
  Thread* thread = Thread::Current();
  if (thread == nullptr) return;
  const uintptr_t bottom = thread->bottom();
  if (real_stack < bottom || real_stack > thread->top()) return;
  const size_t class_bytes = size_t{1} << stack.log_class_bytes;
  char* flags = reinterpret_cast<char*>(&stack) + 4096;
  char* frames = flags + class_bytes / 32;
  for (size_t frame_bytes = 64; frame_bytes < 64 << kFrameClasses;
       frame_bytes *= 2) {
    const size_t count = class_bytes / frame_bytes;
    for (size_t i = 0; i < count; ++i) {
      if (i % kInlineBytes == 0 && i + kInlineBytes <= count &&
          IsZero(flags + i, kInlineBytes)) {
        i += kInlineBytes - 1;
        continue;
      }
      if (flags[i] == 0) continue;
      const auto* frame =
          reinterpret_cast<FakeFrame*>(frames + i * frame_bytes);
      if (bottom < frame->real_stack && frame->real_stack < real_stack) {
        flags[i] = 0;
        PoisonShadow(frame, frame_bytes, kReturnedFrame);
      }
    }
    flags += count;
    frames += class_bytes;
  }
  stack.needs_collecting = false;
}

}  // namespace origo::asan
