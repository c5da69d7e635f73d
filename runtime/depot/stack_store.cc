#include "runtime/depot/stack_store.h"

#include <algorithm>
#include <atomic>

#include "runtime/depot/packed_block.h"

namespace origo {
namespace {

constexpr auto kAcquire = std::memory_order_acquire;
constexpr auto kRelease = std::memory_order_release;

// False if the words cannot be a trace that ends inside them.
bool CopyTrace(std::span<const StackBlocks::Word> words, Trace& trace) {
  const uint64_t word = words[0].load(kAcquire);
  const TraceHead head = TraceHead::Of(word);
  if (head.word() != word || head.size >= words.size()) return false;
  trace.size = head.size;
  trace.tag = head.tag;
  for (size_t i = 0; i < head.size; ++i) {
    trace.buffer[i] = Frame{words[1 + i].load(kAcquire)};
  }
  return true;
}

}  // namespace

std::optional<StackStore::Stored> StackStore::Store(
    std::span<const Frame> frames, uint8_t tag) {
  if (frames.empty() && tag == 0) return Stored{TraceId::kEmpty, false};
  const uint64_t count = 1 + frames.size();
  const uint64_t bytes = count * sizeof(Frame);
  bool completed_block = false;
  // Words that a failed attempt took stay charged until their block is packed.
  while (blocks_.budget.Charge(bytes)) {
    const uint64_t start =
        blocks_.counters.taken_words.fetch_add(count, kRelease);
    if (start > blocks_.words.size() - count) {
      blocks_.budget.Refund(bytes);
      blocks_.budget.MarkFull();
      break;
    }
    const uint64_t room = blocks_.block_words - start % blocks_.block_words;
    completed_block |= count >= room;
    if (count <= room && Write(start, frames, tag)) {
      return Stored{static_cast<TraceId>(start + 1), completed_block};
    }
  }
  return std::nullopt;
}

// False if the block was sealed first.
bool StackStore::Write(uint64_t start, std::span<const Frame> frames,
                       uint8_t tag) {
  StackBlocks::Word* word = &blocks_.words[start];
  word->store(TraceHead{static_cast<uint8_t>(frames.size()), tag}.word(),
              kRelease);
  for (const Frame frame : frames) (++word)->store(Raw(frame), kRelease);
  const uint64_t block = start / blocks_.block_words;
  const uint64_t state =
      blocks_.states[block].fetch_add(0, std::memory_order_acq_rel);
  blocks_.ReleaseIfPacked(block, state);
  return state == StackBlocks::kOpen;
}

bool StackStore::Load(TraceId id, Trace& trace) const {
  const bool found = id != TraceId::kEmpty && Read(Raw(id) - 1, trace) &&
                     (trace.size != 0 || trace.tag != 0);
  if (!found) trace.size = trace.tag = 0;
  return found || id == TraceId::kEmpty;
}

bool StackStore::Read(uint64_t start, Trace& trace) const {
  if (start >= blocks_.taken_words()) return false;
  const uint64_t block = start / blocks_.block_words;
  const uint64_t offset = start % blocks_.block_words;
  uint64_t state = blocks_.states[block].load(kAcquire);
  if (!StackBlocks::IsPacked(state)) {
    const bool copied =
        CopyTrace(blocks_.WordsOf(block).subspan(offset), trace);
    state = blocks_.states[block].load(kAcquire);
    if (!StackBlocks::IsPacked(state)) return copied;
    // Even reading a released page brings it back.
    blocks_.ReleaseIfPacked(block, state);
  }
  return LoadPacked(blocks_.PackedBytes(state), offset, trace);
}

uint64_t StackStore::bytes() const {
  const uint64_t freed = freed_bytes();
  return std::max(blocks_.taken_words() * sizeof(Frame), freed) - freed;
}

uint64_t StackStore::freed_bytes() const {
  return blocks_.counters.freed_bytes.load(kAcquire);
}

}  // namespace origo
