#include "runtime/heap_profile/arena.h"

#include <sys/mman.h>
#include <unistd.h>

#include "runtime/sanitizer/process.h"

namespace origo {

void* Reserve(size_t size, uintptr_t address) {
  void* memory =
      mmap(reinterpret_cast<void*>(address), size, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE |
               (address != 0 ? MAP_FIXED_NOREPLACE : 0),
           -1, 0);
  if (memory == MAP_FAILED) {
    WriteError(
        "origo: the heap profiler cannot reserve its address space. Lift any "
        "limit on virtual memory (ulimit -v).\n");
    _exit(1);
  }
  madvise(memory, size, MADV_DONTDUMP);
  madvise(memory, size, MADV_NOHUGEPAGE);
  return memory;
}

void Arena::Map() {
  static_assert(ClassOf(kMaxBytes) == kClasses - 1);
  constexpr size_t kAddressSpaceBytes = size_t{1} << 47;
  constexpr size_t kBytes = kClasses * kRegionBytes;
  Reserve(kAddressSpaceBytes / kGranuleBytes * sizeof(uint64_t),
          kCountersAddress);
  blocks_ =
      static_cast<Block*>(Reserve(kBytes / kGranuleBytes * sizeof(Block)));
  base_ = reinterpret_cast<uintptr_t>(Reserve(kBytes + kRegionBytes));
  base_ += kRegionBytes - base_ % kRegionBytes;
}

void Arena::Release(uintptr_t address) const {
  madvise(reinterpret_cast<void*>(address), CapacityAt(address), MADV_DONTNEED);
}

}  // namespace origo
