// A short path for malloc, new and their opposites, in a worker that has one
// thread. Its blocks, redzones and shadow are those that AddressSanitizer would
// make. Whatever is unusual, and every error, takes that sanitizer's own path.

#include <sys/single_threaded.h>

#include <algorithm>
#include <atomic>

#include "runtime/sanitizer/asan/huge_pages.h"
#include "runtime/sanitizer/asan/quarantine.h"
#include "runtime/sanitizer/bytes.h"
#include "runtime/sanitizer/stack_trace.h"
#include "runtime/sanitizer/stock_flags.h"

namespace origo::asan {

// __asan::QuarantineCallback
struct Recycler {
  void* thread_cache;
  const BufferedStackTrace* stack;
};

ORIGO_WRAP(
    "_ZN6__asan9Allocator8AllocateEmmPN11__sanitizer18BufferedStackTraceENS_"
    "9AllocTypeEb",
    void*, Allocate, void* self, size_t size, size_t alignment,
    BufferedStackTrace* stack, int allocator, bool fill);
ORIGO_WRAP(
    "_ZN6__asan9Allocator10DeallocateEPvmmPN11__"
    "sanitizer18BufferedStackTraceENS_9AllocTypeE",
    void, Deallocate, void* self, void* memory, size_t size, size_t alignment,
    BufferedStackTrace* stack, int allocator);
ORIGO_WRAP(
    "_ZN11__sanitizer10QuarantineIN6__asan18QuarantineCallbackENS1_"
    "9AsanChunkEE3PutEPNS_15QuarantineCacheIS2_EES2_PS3_m",
    void, Hold, void* self, void* cache, Recycler recycler, Chunk* chunk,
    size_t size);
ORIGO_WRAP("__sanitizer_purge_allocator", ORIGO_EXPORT void, Purge, void);

void Recycle(const Recycler& self, Chunk* chunk)
    ORIGO_SYMBOL("_ZNK6__asan18QuarantineCallback7RecycleEPNS_9AsanChunkE");
bool IgnoresLeaks() ORIGO_SYMBOL("_ZN6__lsan20DisabledInThisThreadEv");
void RunMallocHooks(void* memory, size_t size)
    ORIGO_SYMBOL("_ZN11__sanitizer14RunMallocHooksEPvm");
int RunFreeHooks(void* memory)
    ORIGO_SYMBOL("_ZN11__sanitizer12RunFreeHooksEPv");

namespace {

constexpr size_t kMaxRedzone = 2048;
constexpr size_t kMaxBytes = kMaxClassBytes - kMaxRedzone;

enum class Phase : uint8_t { kUndecided, kOn, kOff };

std::atomic<Phase> phase = Phase::kUndecided;
constinit Quarantine quarantine;

// Set with Phase::kOn.
Recycler main_recycler;
Statistics* statistics = nullptr;
size_t max_fill_bytes = 0;
uint8_t fill_byte = 0;

bool IsOn() {
  return phase.load(std::memory_order_relaxed) == Phase::kOn &&
         __libc_single_threaded != 0;
}

Phase Decide(const Recycler& recycler) {
  ProcessTables();
  const uint64_t limit = uint64_t{StockFlag<uint32_t>("quarantine_size_mb")}
                         << 20;
  if (!process_settings.IsQuick() || limit < Quarantine::kMinLimit ||
      limit > Quarantine::kMaxLimit ||
      StockFlag<int>("redzone") != sizeof(Chunk) ||
      StockFlag<int>("max_redzone") != kMaxRedzone ||
      StockFlag<int>("max_free_fill_size") != 0 ||
      !StockFlag<bool>("poison_heap") || !StockFlag<bool>("poison_partial") ||
      StockFlag<bool>("start_deactivated")) {
    return Phase::kOff;
  }
  quarantine.SetLimit(limit);
  main_recycler = {recycler.thread_cache, nullptr};
  statistics = &ThreadStatistics();
  max_fill_bytes = StockFlag<int>("max_malloc_fill_size");
  fill_byte = StockFlag<int>("malloc_fill_byte");
  return Phase::kOn;
}

// The redzone before a block doubles at each of these sizes.
size_t RedzoneOf(size_t size) {
  size_t redzone = sizeof(Chunk);
  for (const size_t most : {48, 96, 448, 3968, 16128, 32256, 64512}) {
    if (size <= most) break;
    redzone *= 2;
  }
  return redzone;
}

size_t Granules(size_t size) { return (size + kGranule - 1) / kGranule; }

size_t ClassOf(size_t size, size_t redzone) {
  return SizeClassOf(Granules(size) * kGranule + redzone);
}

void Expire(uint64_t age) {
  quarantine.Expire(age, [](Chunk* chunk) { Recycle(main_recycler, chunk); });
}

[[gnu::always_inline]] inline void Keep(size_t size_class, void* block,
                                        Chunk& chunk, size_t size) {
  FillBytes(ShadowOf(chunk.memory()), Granules(size), kFreed);
  if (quarantine.Put(size_class, block, size)) [[unlikely]] {
    Expire(quarantine.limit());
  }
}

[[gnu::always_inline]] inline void MarkInUse(char* block, size_t block_bytes,
                                             size_t redzone, size_t size) {
  uint8_t* start = ShadowOf(block);
  uint8_t* first = start + redzone / kGranule;
  uint8_t* last = first + size / kGranule;
  const size_t granules = block_bytes / kGranule;
  if (granules <= kInlineBytes) {
    FillBytes(start, granules, kHeapRedzone);
  } else {
    FillBytes(start, first - start, kHeapRedzone);
    FillBytes(last, start + granules - last, kHeapRedzone);
  }
  FillBytes(first, last - first, 0);
  if (size % kGranule != 0) *last = size % kGranule;
}

}  // namespace

void* Allocate(void* self, size_t size, size_t alignment,
               BufferedStackTrace* stack, int allocator, bool fill) {
  const size_t redzone = RedzoneOf(size);
  const size_t size_class = ClassOf(size, redzone);
  char* block = IsOn() && size - 1 < kMaxBytes && alignment <= kGranule
                    ? static_cast<char*>(quarantine.Take(size_class))
                    : nullptr;
  if (block == nullptr) {
    if (IsOn()) ChoosePagesFor(size);
    [[clang::musttail]] return StockAllocate(self, size, alignment, stack,
                                             allocator, fill);
  }
  char* memory = block + redzone;
  Chunk& chunk = Chunk::Of(memory);
  // With the narrowest redzone, the header takes the link's place.
  Store(block, 0, ChunkLink{ChunkLink::kMagic, &chunk});
  Store(&chunk, 0,
        Chunk{.state = Chunk::State::kAllocated,
              .allocator = static_cast<uint8_t>(allocator),
              .leak_tag = IgnoresLeaks() ? Chunk::kIgnoredLeak : uint8_t{0},
              .alignment = alignment == kGranule,
              .size_high = 0,
              .size_low = static_cast<uint32_t>(size),
              .allocation_context = Raw(StackIdOf(*stack, stack->tag))});
  MarkInUse(block, kClassBytes[size_class], redzone, size);
  if (fill) FillBytes(memory, std::min(size, max_fill_bytes), fill_byte);
  ++statistics->allocations;
  statistics->allocated_bytes += size;
  RunMallocHooks(memory, size);
  return memory;
}

void Deallocate(void* self, void* memory, size_t size, size_t alignment,
                BufferedStackTrace* stack, int allocator) {
  if (memory == nullptr) return;
  Chunk& chunk = Chunk::Of(memory);
  const bool usual =
      IsOn() && chunk.state == Chunk::State::kAllocated &&
      chunk.allocator == allocator &&
      chunk.alignment == (allocator == Chunk::kFromMalloc ? 1 : 0) &&
      alignment == 0 && chunk.size() - 1 < kMaxBytes &&
      (size == 0 || size == chunk.size()) && *ShadowOf(&chunk) == kHeapRedzone;
  const size_t bytes = usual ? chunk.size() : 0;
  const size_t redzone = RedzoneOf(bytes);
  const size_t size_class = ClassOf(bytes, redzone);
  if (!usual || !quarantine.HasRoom(size_class)) {
    [[clang::musttail]] return StockDeallocate(self, memory, size, alignment,
                                               stack, allocator);
  }
  if (RunFreeHooks(memory) != 0) {  // The program asks to keep the block.
    chunk.allocator = Chunk::kFromMalloc;
    return;
  }
  chunk.state = Chunk::State::kQuarantined;
  chunk.free_context() = Raw(StackIdOf(*stack, stack->tag));
  ++statistics->frees;
  statistics->freed_bytes += bytes;
  // A hook may have freed memory too.
  if (quarantine.HasRoom(size_class))
    Keep(size_class, static_cast<char*>(memory) - redzone, chunk, bytes);
}

// Every chunk that AddressSanitizer itself frees comes here. So both paths
// share one limit.
void Hold(void* self, void* cache, Recycler recycler, Chunk* chunk,
          size_t size) {
  if (__libc_single_threaded == 0) {
    if (phase.load(std::memory_order_relaxed) == Phase::kOn &&
        phase.exchange(Phase::kOff) == Phase::kOn) {
      quarantine.Expire(0, [&](Chunk* held) {
        StockHold(self, cache, recycler, held, held->size());
      });
    }
  } else if (phase == Phase::kUndecided && Thread::Current() != nullptr) {
    phase = Decide(recycler);
  }
  if (IsOn() && size <= quarantine.limit() &&
      quarantine.HasRoom(Quarantine::kNoClass)) {
    Keep(Quarantine::kNoClass, chunk, *chunk, size);
  } else {
    StockHold(self, cache, recycler, chunk, size);
  }
}

void Purge() {
  if (IsOn()) Expire(0);
  StockPurge();
}

}  // namespace origo::asan
