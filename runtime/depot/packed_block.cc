#include "runtime/depot/packed_block.h"

#include <bit>

#include "runtime/depot/decoders.h"
#include "runtime/depot/hash.h"

namespace origo {
namespace {

// Empty if the section is missing or damaged.
Bytes Section(Bytes packed, size_t section) {
  ByteReader reader(packed);
  const BitArray ends = reader.Array();
  const uint64_t begin = section == 0 ? 0 : ends[section - 1];
  reader.Take(begin);
  ByteReader body(reader.Take(ends[section] - begin));
  const uint64_t checksum = WordAt(body.Take(sizeof(uint32_t)), 0);
  return checksum == SectionChecksum(section, body.rest()) ? body.rest()
                                                           : Bytes();
}

}  // namespace

uint32_t SectionChecksum(size_t section, Bytes bytes) {
  uint64_t hash = Combine(Mix(section), bytes.size());
  for (size_t offset = 0; offset < bytes.size(); offset += sizeof(hash)) {
    hash = std::rotl((hash ^ WordAt(bytes, offset)) * kGoldenRatio, 29);
  }
  return static_cast<uint32_t>(Mix(hash));
}

bool LoadPacked(Bytes packed, size_t offset, Trace& trace) {
  ByteReader tables(Section(packed, 0));
  ByteReader chunk(Section(packed, 1 + offset / kChunkWords));
  if (offset >= tables.Number() || chunk.rest().empty()) return false;
  const size_t first = chunk.Byte();
  if (offset % kChunkWords < first) return false;
  const size_t skip = offset % kChunkWords - first;
  switch (static_cast<Codec>(tables.Byte())) {
    case Codec::kDelta:
      return DecodeDelta(chunk, skip, trace);
    case Codec::kLzw:
      return DecodeLzw(tables, chunk, skip, trace);
    case Codec::kCallGraph:
      return DecodeCallGraph(tables, chunk, skip, trace);
  }
  return false;
}

}  // namespace origo
