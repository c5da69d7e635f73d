// The reading half of each codec; encoders.h describes the formats.
//
// Each reads the trace that starts `skip` words after the first of `chunk`, and
// returns false if none does. Any bytes are safe to pass.

#ifndef ORIGO_RUNTIME_DEPOT_DECODERS_H_
#define ORIGO_RUNTIME_DEPOT_DECODERS_H_

#include <cstddef>

#include "runtime/depot/byte_reader.h"
#include "runtime/depot/trace.h"

namespace origo {

bool DecodeDelta(ByteReader chunk, size_t skip, Trace& trace);
bool DecodeLzw(ByteReader tables, ByteReader chunk, size_t skip, Trace& trace);
bool DecodeCallGraph(ByteReader tables, ByteReader chunk, size_t skip,
                     Trace& trace);

// Calls `next`, which reads one trace into `trace`, until it has read the one
// that is wanted.
template <typename Next>
bool SeekTrace(size_t skip, const Trace& trace, Next next) {
  for (size_t offset = 0; offset <= skip; offset += 1 + trace.size) {
    if (!next(/*wanted=*/offset == skip)) return false;
    if (offset == skip) return true;
  }
  return false;
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_DECODERS_H_
