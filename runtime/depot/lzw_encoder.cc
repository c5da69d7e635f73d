#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/depot/encoders.h"

namespace origo {

void EncodeLzw(std::span<Chunk> chunks, ByteWriter& tables) {
  const uint64_t symbols = ExtractAlphabet(chunks, 0, tables);
  // From a phrase's code and one more symbol to the longer phrase's code.
  boost::unordered_flat_map<uint64_t, uint64_t> phrases;
  std::vector<uint64_t> codes;
  for (Chunk& chunk : chunks) {
    chunk.output.Number(codes.size());
    for (const TraceView& trace : chunk.traces) {
      chunk.output.Byte(trace.frames.size());
      chunk.output.Byte(trace.tag);
      if (trace.frames.empty()) continue;
      codes.push_back(trace.frames[0]);
      for (const uint64_t symbol : trace.frames.subspan(1)) {
        const auto [longer, is_new] = phrases.try_emplace(
            codes.back() << 32 | symbol, symbols + codes.size() - 1);
        if (is_new) {
          codes.push_back(symbol);
        } else {
          codes.back() = longer->second;
        }
      }
    }
  }
  tables.Array(codes);
}

}  // namespace origo
