#include "runtime/depot/stack_packer.h"

#include <algorithm>
#include <vector>

#include "runtime/depot/encoders.h"

namespace origo {
namespace {

// Copies a sealed block, in which late writers may still be at work. Reading
// backwards, whoever sees a frame also sees the head stored before it, and so
// never takes that frame for a head.
std::vector<uint64_t> Snapshot(std::span<const StackBlocks::Word> words) {
  std::vector<uint64_t> copy(words.size());
  for (size_t i = words.size(); i-- > 0;) {
    copy[i] = words[i].load(std::memory_order_acquire);
  }
  return copy;
}

uint64_t PackBlock(const StackBlocks& blocks, uint64_t block, Codec codec) {
  StackBlocks::Word& state = blocks.states[block];
  uint64_t before = StackBlocks::kOpen;
  state.compare_exchange_strong(before, StackBlocks::kSealed);
  if (StackBlocks::IsPacked(before)) return 0;  // By a packer that died.

  const std::span<StackBlocks::Word> words = blocks.WordsOf(block);
  const std::vector<uint8_t> packed = EncodeBlock(Snapshot(words), codec);
  if (packed.size() >= words.size_bytes()) return 0;
  const uint64_t start = blocks.counters.packed_bytes.fetch_add(packed.size());
  if (start > blocks.packed.size() ||
      packed.size() > blocks.packed.size() - start) {
    return 0;
  }
  std::ranges::copy(packed, &blocks.packed[start]);
  state.store(start << StackBlocks::kSizeBits | packed.size());

  const uint64_t freed = words.size_bytes() - packed.size();
  blocks.budget.Refund(freed);
  blocks.counters.freed_bytes += freed;
  return freed;
}

}  // namespace

uint64_t PackCompletedBlocks(StackStore& store, Codec codec) {
  const StackBlocks& blocks = store.blocks();
  const uint64_t end = blocks.taken_words() / blocks.block_words;
  uint64_t block = blocks.counters.finished_blocks;
  // Every block that waits has been charged, but for one whose packer died.
  // More than that means damaged counters, and nothing worth reading.
  const uint64_t charged =
      std::min(blocks.budget.held(), blocks.budget.limit()) / sizeof(Frame);
  if (block >= end || end - block > charged / blocks.block_words + 1) return 0;

  uint64_t freed = 0;
  for (; block < end; ++block) {
    freed += PackBlock(blocks, block, codec);
    blocks.ReleaseIfPacked(block, blocks.states[block]);
    blocks.counters.finished_blocks = block + 1;
  }
  return freed;
}

}  // namespace origo
