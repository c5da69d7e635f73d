// The profiled heap: blocks, and what they add to a ledger.

#ifndef ORIGO_RUNTIME_HEAP_PROFILE_HEAP_H_
#define ORIGO_RUNTIME_HEAP_PROFILE_HEAP_H_

#include <cstddef>

namespace origo {

// These return null, with errno set, if there is no room. The alignment is a
// power of two.
void* Allocate(size_t size, size_t alignment = 1);
void* AllocateZeros(size_t size);
// Counts as the end of one block and the allocation of another.
void* Reallocate(void* memory, size_t size);

void Free(void* memory);
size_t SizeOfBlock(void* memory);

// While one exists, this thread's allocations are not the program's.
class Uncounted {
 public:
  Uncounted();
  Uncounted(const Uncounted&) = delete;
  Uncounted& operator=(const Uncounted&) = delete;
  ~Uncounted();
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_HEAP_PROFILE_HEAP_H_
