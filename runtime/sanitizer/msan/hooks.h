// Tells malloc hooks of the blocks that the short path handles.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_HOOKS_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_HOOKS_H_

#include <cstddef>

namespace origo::msan {

// Whether anything has to hear of a block that goes into the cache or comes
// out. A worker's own hook does not: it watches for memory that grows.
extern bool hooks_listen;

void TellHooksOfMalloc(void* block, size_t size);
void TellHooksOfFree(void* block);

inline void AnnounceReuse(void* block, size_t size) {
  if (hooks_listen) TellHooksOfMalloc(block, size);
}

inline void AnnounceCaching(void* block) {
  if (hooks_listen) TellHooksOfFree(block);
}

// libFuzzer's hook refuses a block over the memory limit. It must hear of one
// before the shadow is written, which takes twice that memory, and seconds.
void AnnounceIfHuge(size_t size);

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_HOOKS_H_
