// The private parts of libFuzzer that a worker calls or steps into.

#ifndef ORIGO_RUNTIME_WORKER_ENGINE_H_
#define ORIGO_RUNTIME_WORKER_ENGINE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/sanitizer/link.h"

// Null without MemorySanitizer.
extern "C" __attribute__((weak)) void __msan_unpoison(const void* memory,
                                                      size_t size);

namespace origo {

using Bytes = std::span<const uint8_t>;

// libstdc++'s std::vector
template <typename T>
struct StockVector {
  std::span<const T> items() const { return {begin, end}; }

  const T* begin;
  const T* end;
  const T* capacity;
};

// The start of fuzzer::InputInfo, an input in libFuzzer's corpus.
struct CorpusEntry {
  StockVector<uint8_t> bytes;
  std::byte statistics[72];
  StockVector<uint32_t> unique_features;
};

// The start of fuzzer::TracePC: the operands of recent comparisons, by the
// lowest bits in which they differ.
struct Tracer {
  template <typename T>
  using Operands = std::array<std::array<T, 2>, 32>;

  Operands<uint32_t> operands4;
  Operands<uint64_t> operands8;
};

extern Tracer tracer ORIGO_SYMBOL("_ZN6fuzzer3TPCE");

// The start of fuzzer::Fuzzer.
struct Fuzzer {
  std::byte current_input[40];
  uint64_t executions;
  std::byte progress[16];
  bool may_have_leaked;
  std::byte upkeep[23];
  int (*target)(const uint8_t* data, size_t size);
};

// Executes an input and collects its features. True if the corpus took it.
ORIGO_WRAP("_ZN6fuzzer6Fuzzer6RunOneEPKhmbPNS_9InputInfoEbPb", bool, RunOne,
           Fuzzer* fuzzer, const uint8_t* data, size_t size, bool may_delete,
           const CorpusEntry* base, bool force, bool* found_unique);

// Only executes it. False if the target returned -1.
ORIGO_WRAP("_ZN6fuzzer6Fuzzer15ExecuteCallbackEPKhm", bool, Execute,
           Fuzzer* fuzzer, const uint8_t* data, size_t size);

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_ENGINE_H_
