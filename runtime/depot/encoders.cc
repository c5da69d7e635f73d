#include "runtime/depot/encoders.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace origo {
namespace {

std::vector<Chunk> SplitIntoChunks(std::span<uint64_t> words) {
  std::vector<Chunk> chunks;
  for (size_t offset = 0; offset < words.size();) {
    if (offset / kChunkWords == chunks.size()) {
      chunks.emplace_back().output.Byte(offset % kChunkWords);
    }
    TraceHead head = TraceHead::Of(words[offset++]);
    if (head.size > words.size() - offset) head = {};
    chunks.back().traces.push_back(
        {words.subspan(offset, head.size), head.tag});
    offset += head.size;
  }
  return chunks;
}

}  // namespace

uint64_t ExtractAlphabet(std::span<Chunk> chunks, uint64_t first_symbol,
                         ByteWriter& tables) {
  std::vector<uint64_t> alphabet;
  boost::unordered_flat_map<uint64_t, uint64_t> places;
  for (const Chunk& chunk : chunks) {
    for (const TraceView& trace : chunk.traces) {
      for (uint64_t& frame : trace.frames) {
        const auto [place, is_new] = places.try_emplace(frame, alphabet.size());
        if (is_new) alphabet.push_back(frame);
        frame = first_symbol + place->second;
      }
    }
  }
  tables.Array(alphabet);
  return alphabet.size();
}

std::vector<uint8_t> EncodeBlock(std::vector<uint64_t> words, Codec codec) {
  std::vector<Chunk> chunks = SplitIntoChunks(words);
  ByteWriter tables;
  tables.Number(words.size());
  tables.Byte(Raw(codec));
  switch (codec) {
    case Codec::kDelta:
      EncodeDelta(chunks);
      break;
    case Codec::kLzw:
      EncodeLzw(chunks, tables);
      break;
    case Codec::kCallGraph:
      EncodeCallGraph(chunks, tables);
      break;
  }

  ByteWriter sections;
  std::vector<uint64_t> ends;
  const auto add_section = [&](Bytes bytes) {
    const uint32_t checksum = SectionChecksum(ends.size(), bytes);
    sections.Append(
        {reinterpret_cast<const uint8_t*>(&checksum), sizeof(checksum)});
    sections.Append(bytes);
    ends.push_back(sections.bytes().size());
  };
  add_section(tables.bytes());
  for (const Chunk& chunk : chunks) add_section(chunk.output.bytes());

  ByteWriter packed;
  packed.Array(ends);
  packed.Append(sections.bytes());
  return packed.bytes();
}

}  // namespace origo
