// Freed blocks that are not to be used again yet, in one queue for each size
// class. A block goes straight from its queue to the next malloc, so it is
// fetched from memory once, and ahead of time. For one thread only.
//
// Age is counted as AddressSanitizer counts it, in bytes freed since. Like its
// own quarantine, this one keeps a block for between 90% and 100% of the limit.

#ifndef ORIGO_RUNTIME_SANITIZER_ASAN_QUARANTINE_H_
#define ORIGO_RUNTIME_SANITIZER_ASAN_QUARANTINE_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/sanitizer/asan/stock.h"
#include "runtime/sanitizer/size_classes.h"

namespace origo::asan {

class Quarantine {
 public:
  // The queue of chunks that Take never returns. They stand for their blocks.
  static constexpr size_t kNoClass = 0;
  static constexpr uint64_t kMinLimit = uint64_t{4} << 20;
  static constexpr uint64_t kMaxLimit = uint64_t{2} << 30;

  void SetLimit(uint64_t bytes) {
    limit_ = bytes;
    min_ticks_ = (bytes / 10 * 9 >> kTickBits) + 2;
  }

  uint64_t limit() const { return limit_; }

  // False if there is no memory to list another block in.
  bool HasRoom(size_t size_class) {
    return !IsAtEndOfPage(queues_[size_class].end) || Grow(queues_[size_class]);
  }

  // True if it is time to call Expire.
  bool Put(size_t size_class, void* block, size_t size) {
    *queues_[size_class].end++ =
        reinterpret_cast<uintptr_t>(block) | Now() << kAddressBits;
    const uint64_t before = clock_;
    clock_ += size + sizeof(Entry);
    return (before ^ clock_) >> kExpiryBits != 0;
  }

  // The oldest block of the class, or null if that is too young.
  void* Take(size_t size_class) {
    return TakeOlder(queues_[size_class], min_ticks_);
  }

  // Removes the blocks that are `age` bytes old, and calls `release(Chunk*)`.
  template <typename Release>
  void Expire(uint64_t age, Release release) {
    for (Queue& queue : queues_) {
      while (void* block = TakeOlder(queue, age >> kTickBits)) {
        release(&queue == &queues_[kNoClass] ? static_cast<Chunk*>(block)
                                             : ChunkIn(block));
      }
    }
  }

 private:
  // An address, and above it the time at which the block was freed.
  using Entry = uint64_t;

  static constexpr int kAddressBits = 47;
  static constexpr int kTickBits = 16;
  static constexpr int kExpiryBits = 20;
  static constexpr size_t kPageEntries = 512;
  static constexpr size_t kLookAhead = 4;

  // Entries lie in aligned pages, whose last word points to the next page.
  struct Queue {
    Entry* begin = nullptr;
    Entry* end = nullptr;
  };

  static size_t IndexInPage(const Entry* entry) {
    return reinterpret_cast<uintptr_t>(entry) / sizeof(Entry) % kPageEntries;
  }

  static bool IsAtEndOfPage(const Entry* entry) {
    return entry == nullptr || IndexInPage(entry) == kPageEntries - 1;
  }

  static char* BlockOf(Entry entry) {
    return reinterpret_cast<char*>(entry % (uint64_t{1} << kAddressBits));
  }

  uint64_t Now() const { return clock_ >> kTickBits; }

  [[gnu::always_inline]] void* TakeOlder(Queue& queue, uint64_t ticks) {
    if (queue.begin == queue.end) return nullptr;
    if (IsAtEndOfPage(queue.begin)) [[unlikely]] {
      Shrink(queue);
      if (queue.begin == queue.end) return nullptr;
    }
    const Entry entry = *queue.begin;
    const uint64_t age =
        (Now() - (entry >> kAddressBits)) << kAddressBits >> kAddressBits;
    if (age < ticks) return nullptr;
    if (IndexInPage(queue.begin) + kLookAhead < kPageEntries) {
      const char* later = BlockOf(queue.begin[kLookAhead]);
      __builtin_prefetch(later, /*write*/ 1);
      __builtin_prefetch(later + 64, /*write*/ 1);
      __builtin_prefetch(ShadowOf(later), /*write*/ 1);
    }
    ++queue.begin;
    return BlockOf(entry);
  }

  bool Grow(Queue& queue);
  void Shrink(Queue& queue);

  uint64_t limit_ = 0;
  uint64_t min_ticks_ = 0;
  uint64_t clock_ = 0;
  std::array<Queue, kSizeClasses> queues_;
  Entry* free_pages_ = nullptr;  // Linked by their first words.
};

}  // namespace origo::asan

#endif  // ORIGO_RUNTIME_SANITIZER_ASAN_QUARANTINE_H_
