// A short path for malloc, calloc, realloc and free. Whatever is unusual about
// a request, a thread or the flags takes MemorySanitizer's own path.

#include <sys/syscall.h>
#include <unistd.h>

#include <utility>

#include "runtime/depot/origin.h"
#include "runtime/sanitizer/msan/block_cache.h"
#include "runtime/sanitizer/msan/copy.h"
#include "runtime/sanitizer/msan/hooks.h"
#include "runtime/sanitizer/msan/shadow.h"
#include "runtime/sanitizer/msan/state.h"
#include "runtime/sanitizer/stack_trace.h"

namespace origo::msan {

ORIGO_WRAP("__interceptor_malloc", ORIGO_EXPORT void*, InterceptMalloc,
           size_t size);
ORIGO_WRAP("__interceptor_free", ORIGO_EXPORT void, InterceptFree, void* block);
ORIGO_WRAP("_ZN6__msan11msan_mallocEmPN11__sanitizer18BufferedStackTraceE",
           void*, Malloc, size_t size, BufferedStackTrace* stack);
ORIGO_WRAP("_ZN6__msan11msan_callocEmmPN11__sanitizer18BufferedStackTraceE",
           void*, Calloc, size_t count, size_t size, BufferedStackTrace* stack);
ORIGO_WRAP("_ZN6__msan12msan_reallocEPvmPN11__sanitizer18BufferedStackTraceE",
           void*, Realloc, void* block, size_t size, BufferedStackTrace* stack);
ORIGO_WRAP("_ZN6__msan14MsanDeallocateEPN11__sanitizer18BufferedStackTraceEPv",
           void, Free, BufferedStackTrace* stack, void* block);
ORIGO_WRAP("__sanitizer_get_current_allocated_bytes", ORIGO_EXPORT size_t,
           AllocatedBytes, void);
ORIGO_WRAP("__sanitizer_purge_allocator", ORIGO_EXPORT void, Purge, void);

ORIGO_THREAD_LOCAL BlockCache block_cache{};

namespace {

[[gnu::always_inline]] inline void* TakeBlock(size_t size) {
  if (size - 1 >= kMaxClassBytes || !this_thread.usual ||
      !flags.poison_in_malloc) [[unlikely]] {
    return nullptr;
  }
  const size_t size_class = SizeClassOf(size);
  void* block = block_cache.Take(size_class);
  if (block != nullptr) RequestedSize(block, size_class) = size;
  return block;
}

// `site` is where the request was made. Null if the short path does not apply.
[[gnu::always_inline]] inline void* TryMalloc(size_t size, Site site) {
  void* block = TakeBlock(size);
  if (block == nullptr) return nullptr;
  site.tag = StackTrace::kAllocation;
  PoisonBlock(block, size, HeapOrigin(StackAt(site)));
  AnnounceReuse(block, size);
  return block;
}

[[gnu::always_inline]] inline bool TryFree(void* block, Site site) {
  const size_t size_class = SizeClassOfBlock(block);
  if (!flags.poison_in_free || !block_cache.HasRoom(size_class)) return false;
  AnnounceCaching(block);
  site.tag = StackTrace::kDeallocation;
  // A block that is freed twice has no size.
  if (const size_t size = std::exchange(RequestedSize(block, size_class), 0)) {
    PoisonBlock(block, size, HeapOrigin(StackAt(site)));
  }
  block_cache.Put(size_class, block);
  return true;
}

// For a stack that a usual thread's interceptor has deferred.
[[gnu::always_inline]] inline Site UsualSite(const BufferedStackTrace& stack) {
  return {stack.buffer[0],
          reinterpret_cast<const FrameRecord*>(stack.buffer[2]), kWindow, 0};
}

[[gnu::noinline]] void* MallocSlowly(size_t size, uintptr_t pc,
                                     const FrameRecord* frame) {
  BufferedStackTrace stack;
  Defer(stack, pc, Address(frame), kWindow);
  AnnounceIfHuge(size);
  return StockMalloc(size, &stack);
}

[[gnu::noinline]] void FreeSlowly(void* block, uintptr_t pc,
                                  const FrameRecord* frame) {
  BufferedStackTrace stack;
  Defer(stack, pc, Address(frame), kWindow);
  StockFree(&stack, block);
}

}  // namespace

void* InterceptMalloc(size_t size) {
  if (!this_thread.usual || initialized == 0) [[clang::musttail]]
    return StockInterceptMalloc(size);
  const Site site = SiteIn(InterceptMalloc, ORIGO_THIS_FRAME());
  void* block = TryMalloc(size, site);
  return block != nullptr ? block : MallocSlowly(size, site.pc, site.frame);
}

void InterceptFree(void* block) {
  if (!this_thread.usual || SizeClassOfBlock(block) >= kSizeClasses) {
    [[clang::musttail]] return StockInterceptFree(block);
  }
  const Site site = SiteIn(InterceptFree, ORIGO_THIS_FRAME());
  if (!TryFree(block, site)) FreeSlowly(block, site.pc, site.frame);
}

void* Malloc(size_t size, BufferedStackTrace* stack) {
  if (this_thread.usual && IsDeferred(*stack)) {
    if (void* block = TryMalloc(size, UsualSite(*stack))) return block;
  }
  AnnounceIfHuge(size);
  return StockMalloc(size, stack);
}

void* Calloc(size_t count, size_t size, BufferedStackTrace* stack) {
  size_t bytes = 0;
  void* block =
      __builtin_mul_overflow(count, size, &bytes) ? nullptr : TakeBlock(bytes);
  if (block == nullptr) return StockCalloc(count, size, stack);
  Fill(block, bytes, 0);
  Fill(ShadowOf(block), bytes, 0);
  AnnounceReuse(block, bytes);
  return block;
}

void Free(BufferedStackTrace* stack, void* block) {
  if (!this_thread.usual || !IsDeferred(*stack) ||
      SizeClassOfBlock(block) >= kSizeClasses ||
      !TryFree(block, UsualSite(*stack))) {
    StockFree(stack, block);
  }
}

void* Realloc(void* block, size_t size, BufferedStackTrace* stack) {
  if (block == nullptr) return Malloc(size, stack);
  const size_t size_class = SizeClassOfBlock(block);
  if (size_class >= kSizeClasses || size <= kClassBytes[size_class]) {
    AnnounceIfHuge(size);
    return StockRealloc(block, size, stack);
  }
  void* larger = Malloc(size, stack);
  if (larger != nullptr) {
    CopyMemory(larger, block, RequestedSize(block, size_class), stack);
    Free(stack, block);
  }
  return larger;
}

void ReleaseCachedBlocks() {
  if (block_cache.stacks == nullptr) return;
  BufferedStackTrace stack;
  stack.buffer[stack.size++] = Address(__builtin_return_address(0));
  block_cache.releasing = true;
  for (size_t size_class = 0; size_class < kSizeClasses; ++size_class) {
    while (void* block = block_cache.Take(size_class)) StockFree(&stack, block);
  }
  block_cache.releasing = false;
  syscall(SYS_munmap, std::exchange(block_cache.stacks, nullptr),
          sizeof(BlockCache::Stacks));
}

size_t AllocatedBytes() {
  ReleaseCachedBlocks();
  return StockAllocatedBytes();
}

void Purge() {
  ReleaseCachedBlocks();
  StockPurge();
}

}  // namespace origo::msan
