#include "runtime/worker/coverage.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "runtime/sanitizer/modules.h"
#include "runtime/sanitizer/process.h"
#include "runtime/worker/worker.h"

namespace origo {

struct PcEntry {
  uintptr_t pc;
  uintptr_t flags;
};

ORIGO_WRAP("__sanitizer_cov_8bit_counters_init", ORIGO_EXPORT void, AddCounters,
           uint8_t* begin, uint8_t* end);
ORIGO_WRAP("__sanitizer_cov_pcs_init", ORIGO_EXPORT void, AddPcs,
           const PcEntry* begin, const PcEntry* end);

uintptr_t StackBytesUsed(const Tracer& self)
    ORIGO_SYMBOL("_ZNK6fuzzer7TracePC17GetMaxStackOffsetEv");
void MarkStack(Tracer& self)
    ORIGO_SYMBOL("_ZN6fuzzer7TracePC18RecordInitialStackEv");
void ClearExtraCounters() ORIGO_SYMBOL("_ZN6fuzzer18ClearExtraCountersEv");
ORIGO_WRAP("_ZN6fuzzer7TracePC17UpdateObservedPCsEv", void, ListSeenEdges,
           Tracer* self);
const uint8_t* ExtraCountersBegin()
    ORIGO_SYMBOL("_ZN6fuzzer18ExtraCountersBeginEv");
const uint8_t* ExtraCountersEnd()
    ORIGO_SYMBOL("_ZN6fuzzer16ExtraCountersEndEv");

namespace {

// A counter's value falls in one of eight ranges, and each is a feature.
constexpr size_t kRanges = 8;
constexpr size_t kLanes = 32;
constexpr size_t kMaxEdges = size_t{1} << 26;

using Lanes = uint8_t __attribute__((ext_vector_type(kLanes)));

struct Counters {
  std::span<uint8_t> values;
  const PcEntry* pcs;
  uint8_t* seen;       // For each counter, a bit for each range.
  uint8_t* common;     // The same, for those that are no longer rare.
  uint8_t* sightings;  // For each feature, until it wraps and is common.
};

constinit std::array<Counters, 4096> modules{};  // As many as libFuzzer takes.
size_t module_count = 0;

std::span<Counters> Modules() { return {modules.data(), module_count}; }

// Replaces a value, or each lane's, by the bit of its range.
template <typename T>
[[gnu::always_inline]] inline void ToRangeBit(T& value) {
  const T one = T{} + 1;
  value = value >= 128  ? one << 7
          : value >= 32 ? one << 6
          : value >= 16 ? one << 5
          : value >= 8  ? one << 4
          : value >= 4  ? one << 3
          : value == 3  ? one << 2
                        : value;
}

size_t RangeOf(uint8_t value) {
  ToRangeBit(value);
  return std::countr_zero(value);
}

// libFuzzer's feature for the depth of the stack: eight steps to a doubling.
size_t StackDepthStep() {
  const uintptr_t words = StackBytesUsed(tracer) / 8;
  const size_t shift = std::max<int>(std::bit_width(words), 4) - 4;
  return shift * 8 + (words >> shift);
}

struct StackDepth {
  bool seen;
  uint8_t sightings;  // Until it is common.
};

std::array<StackDepth, 64 * 8> stack_depths;

// An extra counter's feature counts as present.
bool HasFeature(size_t feature) {
  for (const Counters& module : Modules()) {
    const size_t index = feature / kRanges;
    if (index < module.values.size()) {
      return RangeOf(module.values[index]) == feature % kRanges;
    }
    feature -= module.values.size() * kRanges;
  }
  return !SeesAllFeatures() || feature == StackDepthStep();
}

[[gnu::always_inline]] inline void Sight(const Counters& module, size_t index) {
  const size_t range = RangeOf(module.values[index]);
  if (++module.sightings[index * kRanges + range] == 0) {
    module.common[index] |= 1 << range;
  }
}

[[gnu::always_inline]] inline uint32_t NonZeroLanes(const Lanes& lanes) {
  using Mask = bool __attribute__((ext_vector_type(kLanes)));
  return std::bit_cast<uint32_t>(__builtin_convertvector(lanes, Mask));
}

// Calls `visit(index)` for each counter whose range has no bit in `masks`, and
// with kHide zeroes the others.
template <bool kHide, typename Visit>
[[gnu::always_inline]] inline void ForEachUnmasked(std::span<uint8_t> values,
                                                   const uint8_t* masks,
                                                   Visit visit) {
  size_t start = 0;
  for (; start + kLanes <= values.size(); start += kLanes) {
    Lanes lanes;
    __builtin_memcpy(&lanes, &values[start], kLanes);
    if (NonZeroLanes(lanes) == 0) continue;
    Lanes mask;
    __builtin_memcpy(&mask, masks + start, kLanes);
    Lanes bits = lanes;
    ToRangeBit(bits);
    lanes = (bits & mask) == 0 ? lanes : Lanes{};
    if (kHide) __builtin_memcpy(&values[start], &lanes, kLanes);
    for (uint32_t left = NonZeroLanes(lanes); left != 0; left &= left - 1) {
      visit(start + std::countr_zero(left));
    }
  }
  for (; start < values.size(); ++start) {
    if (values[start] != 0 &&
        (masks[start] >> RangeOf(values[start]) & 1) == 0) {
      visit(start);
    }
  }
}

// True if a counter is left.
__attribute__((target_clones("avx2", "default"))) bool HideCommon(
    const Counters& module) {
  bool any = false;
  ForEachUnmasked<true>(module.values, module.common, [&](size_t index) {
    Sight(module, index);
    any = true;
  });
  return any;
}

// True if a feature was new.
__attribute__((target_clones("avx2", "default"))) bool NoteFeatures(
    const Counters& module, Frame* edges, size_t& count) {
  bool any = false;
  ForEachUnmasked<false>(module.values, module.seen, [&](size_t index) {
    if (module.seen[index] == 0 && module.pcs != nullptr && count < kMaxEdges) {
      edges[count++] = FrameAt(module.pcs[index].pc);
    }
    module.seen[index] |= 1 << RangeOf(module.values[index]);
    any = true;
  });
  return any;
}

}  // namespace

void AddCounters(uint8_t* begin, uint8_t* end) {
  StockAddCounters(begin, end);
  const size_t size = end - begin;
  if (!ProcessTables().segment.settings().supervised || size == 0 ||
      (module_count != 0 && Modules().back().values.data() == begin)) {
    return;
  }
  modules[module_count++] = {
      .values = {begin, end},
      .pcs = nullptr,
      .seen = static_cast<uint8_t*>(MapPrivate(size)),
      .common = static_cast<uint8_t*>(MapPrivate(size)),
      .sightings = static_cast<uint8_t*>(MapPrivate(size * kRanges))};
}

void AddPcs(const PcEntry* begin, const PcEntry* end) {
  StockAddPcs(begin, end);
  if (module_count != 0 &&
      Modules().back().values.size() == static_cast<size_t>(end - begin)) {
    Modules().back().pcs = begin;
  }
}

void ClearCounters() {
  for (const Counters& module : Modules()) std::ranges::fill(module.values, 0);
  ClearExtraCounters();
  MarkStack(tracer);
}

Novelty TakeNovelty() {
  static auto* edges =
      static_cast<Frame*>(MapPrivate(kMaxEdges * sizeof(Frame)));
  size_t count = 0;
  bool any = !std::exchange(stack_depths[StackDepthStep()].seen, true);
  for (const Counters& module : Modules())
    any |= NoteFeatures(module, edges, count);
  return {any, {edges, count}};
}

bool SeesAllFeatures() {
  return process_settings.shortcuts &&
         ExtraCountersBegin() == ExtraCountersEnd();
}

// libFuzzer lists the edges that it has seen only to print them.
void ListSeenEdges(Tracer* self) {
  if (worker.fuzzer == nullptr) StockListSeenEdges(self);
}

bool HideCommonFeatures(const CorpusEntry& base, size_t size) {
  if (size < base.bytes.items().size() &&
      std::ranges::all_of(base.unique_features.items(), HasFeature)) {
    return true;
  }
  uint8_t& sightings = stack_depths[StackDepthStep()].sightings;
  bool any = sightings != UINT8_MAX;
  if (any) ++sightings;
  for (const Counters& module : Modules()) any |= HideCommon(module);
  return any;
}

}  // namespace origo
