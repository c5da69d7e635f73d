// The writing half of each codec.

#ifndef ORIGO_RUNTIME_DEPOT_ENCODERS_H_
#define ORIGO_RUNTIME_DEPOT_ENCODERS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/depot/byte_writer.h"
#include "runtime/depot/packed_block.h"

namespace origo {

struct TraceView {
  std::span<uint64_t> frames;  // An encoder may overwrite them.
  uint8_t tag;
};

struct Chunk {
  std::vector<TraceView> traces;
  ByteWriter output;
};

// No tables. A trace is its size, its tag, and each frame's distance from the
// frame before it, with the sign in the lowest bit.
void EncodeDelta(std::span<Chunk> chunks);

// The tables are the alphabet and the LZW codes of all frames; no phrase spans
// two traces. A chunk is the position of its first code, then sizes and tags.
void EncodeLzw(std::span<Chunk> chunks, ByteWriter& tables);

// The tables are the alphabet and how often each frame calls, and is called by,
// each other. A chunk is range-coded: each trace takes what it can from the one
// before it, and spells the rest as a walk in that graph. See call_graph.h.
void EncodeCallGraph(std::span<Chunk> chunks, ByteWriter& tables);

// Writes the distinct frames to `tables`, and replaces each frame by its place
// among them plus `first_symbol`. Returns their number.
uint64_t ExtractAlphabet(std::span<Chunk> chunks, uint64_t first_symbol,
                         ByteWriter& tables);

// The packed form of a block.
std::vector<uint8_t> EncodeBlock(std::vector<uint64_t> words, Codec codec);

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_ENCODERS_H_
