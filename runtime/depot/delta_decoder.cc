#include <cstdint>

#include "runtime/depot/decoders.h"

namespace origo {

bool DecodeDelta(ByteReader chunk, size_t skip, Trace& trace) {
  uint64_t frame = 0;
  return SeekTrace(skip, trace, [&](bool /*wanted*/) {
    trace.size = chunk.Byte();
    trace.tag = chunk.Byte();
    for (size_t i = 0; i < trace.size; ++i) {
      const uint64_t folded = chunk.Number();
      frame += (folded >> 1) ^ -(folded & 1);
      trace.buffer[i] = Frame{frame};
    }
    return true;
  });
}

}  // namespace origo
