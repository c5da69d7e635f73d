// A block of the stack store, before and after packing.
//
// Before, it is a run of traces, each a head word and its frames. A word that
// nobody wrote reads as the head of an empty trace.
//
// After, it is an array of section ends, then the sections, each led by its
// checksum. Section 0 holds the number of words, the codec and its tables. Each
// other section is a chunk: the traces that start within one run of kChunkWords
// words, after a byte that says where the first starts. One trace is read from
// the tables and one chunk, with no memory but the caller's Trace.

#ifndef ORIGO_RUNTIME_DEPOT_PACKED_BLOCK_H_
#define ORIGO_RUNTIME_DEPOT_PACKED_BLOCK_H_

#include <cstddef>
#include <cstdint>

#include "runtime/depot/byte_reader.h"
#include "runtime/depot/trace.h"

namespace origo {

enum class Codec : uint8_t { kDelta, kLzw, kCallGraph };

inline constexpr size_t kChunkWords = 4096;

struct TraceHead {
  static constexpr TraceHead Of(uint64_t word) {
    return {static_cast<uint8_t>(word), static_cast<uint8_t>(word >> 8)};
  }
  constexpr uint64_t word() const { return uint64_t{tag} << 8 | size; }

  uint8_t size;
  uint8_t tag;
};

uint32_t SectionChecksum(size_t section, Bytes bytes);

// Reads the trace whose head was word `offset` of the block. False if none was,
// or if the bytes that it depends on are damaged.
[[nodiscard]] bool LoadPacked(Bytes packed, size_t offset, Trace& trace);

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_PACKED_BLOCK_H_
