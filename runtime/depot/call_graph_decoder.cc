#include <array>
#include <cstdint>
#include <cstring>

#include "runtime/depot/call_graph.h"
#include "runtime/depot/decoders.h"

namespace origo {
namespace call_graph {
namespace {

struct Model {
  explicit Model(ByteReader& tables)
      : starts(tables.Array()), values(tables.Array()), sums(tables.Array()) {}

  BitArray starts;  // The first entry of each context.
  BitArray values;  // Of each entry.
  BitArray sums;    // The uses of all earlier entries.
};

class Decoder {
 public:
  Decoder(ByteReader tables, ByteReader chunk)
      : models_{Model(tables), Model(tables), Model(tables),
                Model(tables), Model(tables), Model(tables)},
        chunk_(chunk) {
    for (int i = 0; i < kRangeBytes; ++i) code_ = code_ << 8 | chunk_.Byte();
  }

  // Turns one trace into the next. Both hold symbols in place of frames.
  bool Next(Trace& trace) {
    const auto size = static_cast<uint8_t>(Read(kSize, 0));
    Step step;
    step.returns = static_cast<uint8_t>(Read(kReturns, 0));
    step.calls = static_cast<uint8_t>(Read(kCalls, step.returns));
    const size_t kept = step.Kept(trace.size, size);
    Frame* symbols = trace.buffer.data();
    if (kept == 0 && step.calls != 0) return false;
    std::memmove(symbols + step.calls, symbols + step.returns,
                 kept * sizeof(Frame));
    for (size_t i = step.calls; i > 0; --i) {
      symbols[i - 1] = Frame{Read(kCallee, Raw(symbols[i]))};
    }
    for (size_t i = step.calls + kept; i < size; ++i) {
      symbols[i] = Frame{Read(kCaller, i == 0 ? 0 : Raw(symbols[i - 1]))};
    }
    trace.size = size;
    trace.tag =
        static_cast<uint8_t>(Read(kTag, size == 0 ? 0 : Raw(symbols[0])));
    return !damaged_;
  }

 private:
  uint64_t Read(Field field, uint64_t context) {
    const Model& model = models_[field];
    uint64_t entry = model.starts[context];
    uint64_t end = model.starts[context + 1];
    if (entry + 1 == end) return model.values[entry];
    const uint64_t base = model.sums[entry];
    const uint64_t total = model.sums[end] - base;
    if (entry >= end || total == 0 || total > kMinRange) return Fail();
    const uint64_t unit = range_ / total;
    const uint64_t point = base + code_ / unit;
    while (end - entry > 1) {
      const uint64_t middle = entry + (end - entry) / 2;
      (model.sums[middle] <= point ? entry : end) = middle;
    }
    const uint64_t below = model.sums[entry];
    code_ -= (below - base) * unit;
    range_ = (model.sums[end] - below) * unit;
    if (code_ >= range_) return Fail();
    for (; range_ < kMinRange; range_ <<= 8) code_ = code_ << 8 | chunk_.Byte();
    return model.values[entry];
  }

  uint64_t Fail() {
    damaged_ = true;
    range_ = kMaxRange;
    return 0;
  }

  std::array<Model, kFields> models_;
  ByteReader chunk_;
  uint64_t code_ = 0;
  uint64_t range_ = kMaxRange;
  bool damaged_ = false;
};

}  // namespace
}  // namespace call_graph

bool DecodeCallGraph(ByteReader tables, ByteReader chunk, size_t skip,
                     Trace& trace) {
  const BitArray alphabet = tables.Array();
  call_graph::Decoder decoder(tables, chunk);
  trace.size = 0;
  if (!SeekTrace(skip, trace, [&](bool) { return decoder.Next(trace); })) {
    return false;
  }
  for (size_t i = 0; i < trace.size; ++i) {
    trace.buffer[i] = Frame{alphabet[Raw(trace.buffer[i]) - 1]};
  }
  return true;
}

}  // namespace origo
