// memcpy, memmove and memset, and the copying of shadow and origins for them
// and for the other interceptors.

#include <algorithm>

#include "runtime/sanitizer/msan/chain.h"
#include "runtime/sanitizer/msan/copy.h"
#include "runtime/sanitizer/msan/shadow.h"
#include "runtime/sanitizer/msan/state.h"

namespace origo::msan {

ORIGO_WRAP("__msan_memcpy", ORIGO_EXPORT void*, Memcpy, void* to,
           const void* from, size_t size);
ORIGO_WRAP("__msan_memmove", ORIGO_EXPORT void*, Memmove, void* to,
           const void* from, size_t size);
ORIGO_WRAP("__msan_memset", ORIGO_EXPORT void*, Memset, void* to, int value,
           size_t size);
ORIGO_WRAP("__msan_unpoison", ORIGO_EXPORT void, Unpoison, const void* memory,
           size_t size);
ORIGO_WRAP("__msan_test_shadow", ORIGO_EXPORT intptr_t, FirstPoisoned,
           const void* memory, size_t size);

namespace {

class OriginCopier {
 public:
  OriginCopier(char* to, const char* from, size_t size, const StackTrace* stack)
      : to_(to), end_(to + size), distance_(from - to), stack_(stack) {}

  // Against the direction of the move, so that no source is overwritten first.
  void Copy() {
    char* first = to_ - Address(to_) % kGranule;
    const size_t granules = (end_ - first + kGranule - 1) / kGranule;
    if (distance_ < 0 && -distance_ < end_ - first + intptr_t{kGranule}) {
      for (size_t i = granules; i-- > 0;) CopyGranule(first + i * kGranule);
      return;
    }
    for (char* granule = first; granule < end_;) {
      if (granule >= to_ && end_ - granule >= intptr_t{sizeof(Vector)} &&
          CopyUniformRun(granule)) {
        granule += sizeof(Vector);
      } else {
        CopyGranule(granule);
        granule += kGranule;
      }
    }
  }

 private:
  // A granule takes the origin of the first poisoned byte that lands in it,
  // wherever in its own granule that byte lay.
  void CopyGranule(char* granule) {
    const char* end = std::min(granule + kGranule, end_) + distance_;
    for (const char* byte = std::max(granule, to_) + distance_; byte < end;
         ++byte) {
      if (*byte != 0) {
        *OriginAt(granule) = Chained(*OriginAt(byte));
        return;
      }
    }
  }

  // Four granules at once, if they are clean, or poisoned with one origin.
  bool CopyUniformRun(char* granule) {
    const char* source = granule + distance_;
    const auto shadow = Load<Vector>(source);
    if (__builtin_reduce_or(shadow) == 0) return true;
    const OriginId origin = *OriginAt(source + sizeof(Vector) - 1);
    if (__builtin_reduce_or(~shadow |
                            (Load<Vector>(OriginAt(source)) ^ Raw(origin)))) {
      return false;
    }
    Store(OriginAt(granule), 0, Vector{} + Raw(Chained(origin)));
    return true;
  }

  OriginId Chained(OriginId origin) {
    if (origin != last_source_) {
      last_source_ = origin;
      last_result_ = origin_level > 1 && origin != OriginId::kNone
                         ? Chain(origin, stack_)
                         : origin;
    }
    return last_result_;
  }

  char* to_;
  char* end_;
  intptr_t distance_;
  const StackTrace* stack_;
  OriginId last_source_ = OriginId::kNone;
  OriginId last_result_ = OriginId::kNone;
};

[[gnu::noinline]] void MovePoison(void* to, const void* from, size_t size,
                                  uintptr_t pc, const FrameRecord* frame) {
  if (InSymbolizer()) return;
  BufferedStackTrace stack;
  CaptureStoreStack(stack, pc, frame);
  MoveShadow(to, from, size, &stack);
}

// `function` is the innermost frame of the link that the copy may add.
[[gnu::always_inline]] inline void MoveWithShadow(void* to, const void* from,
                                                  size_t size, auto* function,
                                                  const FrameRecord* frame) {
  Move(to, from, size);
  if (!HasShadow(to) || !HasShadow(from)) [[unlikely]] {
    return;
  }
  if (IsZero(ShadowOf(from), size)) [[likely]] {
    Fill(ShadowOf(to), size, 0);
  } else {
    MovePoison(to, from, size, SiteIn(function, frame).pc, frame);
  }
}

}  // namespace

void MoveShadow(const void* to, const void* from, size_t size,
                const StackTrace* stack) {
  if (!HasShadow(to) || !HasShadow(from) || to == from) return;
  if (IsZero(ShadowOf(from), size)) {
    Fill(ShadowOf(to), size, 0);
    return;
  }
  if (origin_level != 0) {
    OriginCopier(ShadowOf(to), ShadowOf(from), size, stack).Copy();
  }
  Move(ShadowOf(to), ShadowOf(from), size);
}

void CopyShadow(const void* to, const void* from, size_t size,
                const StackTrace* stack)
    ORIGO_SYMBOL(
        "_ZN6__msan19CopyShadowAndOriginEPKvS1_mPN11__sanitizer10StackTraceE");
void CopyShadow(const void* to, const void* from, size_t size,
                const StackTrace* stack) {
  MoveShadow(to, from, size, stack);
}

void CopyMemory(void* to, const void* from, size_t size,
                const StackTrace* stack) {
  Move(to, from, size);
  MoveShadow(to, from, size, stack);
}

void* Memcpy(void* to, const void* from, size_t size) {
  if (initialized == 0) return StockMemcpy(to, from, size);
  MoveWithShadow(to, from, size, Memcpy, ORIGO_THIS_FRAME());
  return to;
}

void* Memmove(void* to, const void* from, size_t size) {
  if (initialized == 0) return StockMemmove(to, from, size);
  MoveWithShadow(to, from, size, Memmove, ORIGO_THIS_FRAME());
  return to;
}

void* Memset(void* to, int value, size_t size) {
  if (initialized == 0 || size >= kUnmapBytes || !HasShadow(to)) {
    return StockMemset(to, value, size);
  }
  FillBytes(to, size, value);
  Fill(ShadowOf(to), size, 0);
  return to;
}

void Unpoison(const void* memory, size_t size) {
  if (size >= kUnmapBytes || !HasShadow(memory)) {
    StockUnpoison(memory, size);
  } else {
    Fill(ShadowOf(memory), size, 0);
  }
}

intptr_t FirstPoisoned(const void* memory, size_t size) {
  if (size < kUnmapBytes && HasShadow(memory) && IsZero(ShadowOf(memory), size))
      [[likely]] {
    return -1;
  }
  return StockFirstPoisoned(memory, size);
}

}  // namespace origo::msan
