// The stack store's part of the segment, as its writers, its readers and its
// packer all see it.
//
// Layout: counters, one state for each block, the blocks' words, and the packed
// bytes. No word is ever reused. A state only moves forwards: open, sealed, and
// then, if the block shrinks, the place of its packed bytes.
//
// Ordering: a writer takes words by fetch_add, stores the head and then the
// frames with release, and ends with a read-modify-write of the block's state.
// The packer seals with another, so either it sees the whole trace, or the
// writer sees the seal and stores the trace again further on. The packer thus
// waits for nobody, and a writer that dies leaves only words that no ID names.
// The packed bytes are published before the words are released, so a reader
// that finds a block unpacked after copying a trace has copied the right one.

#ifndef ORIGO_RUNTIME_DEPOT_STACK_BLOCKS_H_
#define ORIGO_RUNTIME_DEPOT_STACK_BLOCKS_H_

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

#include "runtime/depot/packed_block.h"
#include "runtime/segment/budget.h"
#include "runtime/segment/segment.h"

namespace origo {

struct StackBlocks {
  using Word = std::atomic<uint64_t>;

  static constexpr uint64_t kOpen = 0;
  static constexpr uint64_t kSealed = 1;
  // Any other state is an offset in `packed`, and a size in these low bits.
  static constexpr int kSizeBits = 24;

  static constexpr uint64_t kMaxBlockWords = uint64_t{1} << 20;
  // How many times the limit the traces may take before they are packed.
  static constexpr uint64_t kOvercommit = 32;

  struct Counters {
    alignas(64) Word taken_words;
    // Only the packer writes these.
    alignas(64) Word finished_blocks;
    Word packed_bytes;
    Word freed_bytes;
  };

  explicit StackBlocks(Segment& segment)
      : budget(segment),
        block_words(
            std::clamp<uint64_t>(std::bit_floor(LimitInWords(segment) / 32),
                                 kChunkWords, kMaxBlockWords)),
        counters(segment.Carve<Counters>(1)[0]),
        states(segment.Carve<Word>(
            std::min<uint64_t>(LimitInWords(segment) * kOvercommit,
                               UINT32_MAX) /
            block_words)),
        words(segment.Carve<Word>(states.size() * block_words)),
        packed(segment.Carve<uint8_t>(budget.limit())) {}

  static uint64_t LimitInWords(const Segment& segment) {
    return segment.geometry().depot_limit_bytes / sizeof(Word);
  }

  static bool IsPacked(uint64_t state) { return state > kSealed; }

  Bytes PackedBytes(uint64_t state) const {
    ByteReader reader(packed);
    reader.Take(state >> kSizeBits);
    return reader.Take(state % (uint64_t{1} << kSizeBits));
  }

  std::span<Word> WordsOf(uint64_t block) const {
    return words.subspan(block * block_words, block_words);
  }

  // For the packer, and for whoever touched the words after it.
  void ReleaseIfPacked(uint64_t block, uint64_t state) const {
    if (IsPacked(state)) ReleasePages(std::as_writable_bytes(WordsOf(block)));
  }

  uint64_t taken_words() const {
    return std::min<uint64_t>(
        counters.taken_words.load(std::memory_order_acquire), words.size());
  }

  Budget budget;
  uint64_t block_words;
  Counters& counters;
  std::span<Word> states;
  std::span<Word> words;
  std::span<uint8_t> packed;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_STACK_BLOCKS_H_
