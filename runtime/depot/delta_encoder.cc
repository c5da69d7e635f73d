#include "runtime/depot/encoders.h"

namespace origo {

void EncodeDelta(std::span<Chunk> chunks) {
  for (Chunk& chunk : chunks) {
    uint64_t previous = 0;
    for (const TraceView& trace : chunk.traces) {
      chunk.output.Byte(trace.frames.size());
      chunk.output.Byte(trace.tag);
      for (const uint64_t frame : trace.frames) {
        const uint64_t distance = frame - previous;
        chunk.output.Number((distance << 1) ^ -(distance >> 63));
        previous = frame;
      }
    }
  }
}

}  // namespace origo
