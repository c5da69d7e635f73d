#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/depot/call_graph.h"
#include "runtime/depot/encoders.h"

namespace origo {
namespace call_graph {
namespace {

using Symbols = std::span<const uint64_t>;

// The step that keeps the most frames.
Step FindStep(Symbols previous, Symbols next) {
  Step best;
  size_t most = 2;  // So few match by chance, and are cheaper to spell.
  // Lays the traces side by side from `step` on, and matches from the outside.
  const auto consider = [&](Step step) {
    const size_t overlap = step.Kept(previous.size(), next.size());
    if (overlap <= most) return;
    size_t rest = overlap;
    while (rest > 0 &&
           previous[step.returns + rest - 1] == next[step.calls + rest - 1]) {
      --rest;
    }
    if (overlap - rest <= most) return;
    most = overlap - rest;
    best = {step.returns + rest, step.calls + rest};
  };
  for (size_t i = 0; i < std::max(previous.size(), next.size()); ++i) {
    consider({.returns = 0, .calls = i});
    consider({.returns = i + 1, .calls = 0});
  }
  return best;
}

struct Choice {
  Field field;
  uint64_t key;  // The context in the top half, the value below it.
};

std::vector<Choice> Spell(const Chunk& chunk) {
  std::vector<Choice> choices;
  const auto add = [&](Field field, uint64_t context, uint64_t value) {
    choices.push_back({field, context << 32 | value});
  };
  Symbols previous;
  for (const auto& [symbols, tag] : chunk.traces) {
    const Step step = FindStep(previous, symbols);
    add(kSize, 0, symbols.size());
    add(kReturns, 0, step.returns);
    add(kCalls, step.returns, step.calls);
    for (size_t i = step.calls; i > 0; --i) {
      add(kCallee, symbols[i], symbols[i - 1]);
    }
    for (size_t i = step.calls + step.Kept(previous.size(), symbols.size());
         i < symbols.size(); ++i) {
      add(kCaller, i == 0 ? 0 : symbols[i - 1], symbols[i]);
    }
    add(kTag, symbols.empty() ? 0 : symbols[0], tag);
    previous = symbols;
  }
  return choices;
}

// A choice's part of the uses of its context.
struct Share {
  uint64_t below;
  uint64_t uses;
  uint64_t total;
};

class Model {
 public:
  void Count(uint64_t key) { ++entries_[key]; }

  // Ends the counting.
  void Write(ByteWriter& tables) {
    std::vector<std::pair<uint64_t, uint64_t>> counts(entries_.begin(),
                                                      entries_.end());
    std::ranges::sort(counts);
    std::vector<uint64_t> values;
    for (const auto& [key, uses] : counts) {
      starts_.resize((key >> 32) + 1, values.size());
      entries_[key] = values.size();
      values.push_back(static_cast<uint32_t>(key));
      sums_.push_back(sums_.back() + uses);
    }
    starts_.push_back(values.size());
    tables.Array(starts_);
    tables.Array(values);
    tables.Array(sums_);
  }

  Share ShareOf(uint64_t key) const {
    const uint64_t entry = entries_.at(key);
    const uint64_t base = sums_[starts_[key >> 32]];
    return {sums_[entry] - base, sums_[entry + 1] - sums_[entry],
            sums_[starts_[(key >> 32) + 1]] - base};
  }

 private:
  // From a key to its uses; after Write, to its entry.
  boost::unordered_flat_map<uint64_t, uint64_t> entries_;
  std::vector<uint64_t> starts_;
  std::vector<uint64_t> sums_ = {0};
};

class RangeEncoder {
 public:
  void Add(Share share) {
    if (share.uses == share.total) return;
    const uint64_t unit = range_ / share.total;
    Raise(share.below * unit);
    for (range_ = share.uses * unit; range_ < kMinRange; range_ <<= 8) {
      low_.push_back(0);
    }
  }

  // Picks a number in the interval that ends in zeros, and leaves those out.
  Bytes Finish() {
    Raise(kMinRange - 1);
    return Bytes(low_).first(low_.size() - (kRangeBytes - 1));
  }

 private:
  void Raise(uint64_t carry) {
    for (auto digit = low_.rbegin(); carry != 0; ++digit, carry >>= 8) {
      carry += *digit;
      *digit = static_cast<uint8_t>(carry);
    }
  }

  // The interval's lower end, highest byte first.
  std::vector<uint8_t> low_ = std::vector<uint8_t>(kRangeBytes);
  uint64_t range_ = kMaxRange;
};

}  // namespace
}  // namespace call_graph

void EncodeCallGraph(std::span<Chunk> chunks, ByteWriter& tables) {
  ExtractAlphabet(chunks, 1, tables);
  std::array<call_graph::Model, call_graph::kFields> models;
  for (const Chunk& chunk : chunks) {
    for (const auto [field, key] : call_graph::Spell(chunk)) {
      models[field].Count(key);
    }
  }
  for (call_graph::Model& model : models) model.Write(tables);
  for (Chunk& chunk : chunks) {
    call_graph::RangeEncoder encoder;
    for (const auto [field, key] : call_graph::Spell(chunk)) {
      encoder.Add(models[field].ShareOf(key));
    }
    chunk.output.Append(encoder.Finish());
  }
}

}  // namespace origo
