// The private parts of AddressSanitizer that Origo reads and writes.

#ifndef ORIGO_RUNTIME_SANITIZER_ASAN_STOCK_H_
#define ORIGO_RUNTIME_SANITIZER_ASAN_STOCK_H_

#include <cstddef>
#include <cstdint>

#include "runtime/sanitizer/link.h"

namespace origo::asan {

// One byte of shadow describes this many.
inline constexpr size_t kGranule = 8;

inline constexpr uint8_t kHeapRedzone = 0xfa;
inline constexpr uint8_t kFreed = 0xfd;
inline constexpr uint8_t kReturnedFrame = 0xf5;

inline uint8_t* ShadowOf(const void* memory) {
  return reinterpret_cast<uint8_t*>(
      reinterpret_cast<uintptr_t>(memory) / kGranule + 0x7fff8000);
}

// The address and the size are multiples of kGranule.
void PoisonShadow(const void* memory, size_t size, uint8_t value)
    ORIGO_SYMBOL("_ZN6__asan12PoisonShadowEmmh");

struct Thread {
  static Thread* Current();
  uintptr_t bottom() ORIGO_SYMBOL("_ZN6__asan10AsanThread12stack_bottomEv");
  uintptr_t top() ORIGO_SYMBOL("_ZN6__asan10AsanThread9stack_topEv");
};

// __asan::AsanChunk, whose header lies just before the program's memory.
struct Chunk {
  enum class State : uint8_t { kInvalid = 0, kAllocated = 2, kQuarantined = 3 };

  static constexpr uint8_t kFromMalloc = 1;
  static constexpr uint8_t kIgnoredLeak = 3;

  static Chunk& Of(void* memory) { return static_cast<Chunk*>(memory)[-1]; }
  char* memory() { return reinterpret_cast<char*>(this + 1); }
  size_t size() const { return size_t{size_high} << 32 | size_low; }

  // A context is a thread's number, times 2 to the 32nd, plus a StackId.
  uint64_t& free_context() { return *reinterpret_cast<uint64_t*>(memory()); }

  State state;
  uint8_t allocator : 2;  // malloc, new or new[].
  uint8_t leak_tag : 2;
  uint8_t alignment : 4;  // 0 for none, 1 for 8 bytes, more for the unusual.
  uint16_t size_high;
  uint32_t size_low;
  uint64_t allocation_context;
};

// Starts a block whose redzone is wider than the chunk's header.
struct ChunkLink {
  static constexpr uint64_t kMagic = 0xcc6e96b9cc6e96b9;

  uint64_t magic;
  Chunk* chunk;
};

inline Chunk* ChunkIn(void* block) {
  const auto* link = static_cast<ChunkLink*>(block);
  return link->magic == ChunkLink::kMagic ? link->chunk
                                          : static_cast<Chunk*>(block);
}

// The start of __asan::AsanStats.
struct Statistics {
  uint64_t allocations;
  uint64_t allocated_bytes;
  uint64_t redzone_bytes;
  uint64_t frees;
  uint64_t freed_bytes;
};

Statistics& ThreadStatistics()
    ORIGO_SYMBOL("_ZN6__asan21GetCurrentThreadStatsEv");

}  // namespace origo::asan

#endif  // ORIGO_RUNTIME_SANITIZER_ASAN_STOCK_H_
