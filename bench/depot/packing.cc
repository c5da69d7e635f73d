// Prints how far each codec shrinks completed blocks, beside compiler-rt's, and
// checks that every trace loads back.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "bench/depot/stock.h"
#include "runtime/depot/stack_packer.h"
#include "runtime/depot/test_store.h"
#include "tools/base/error.h"
#include "tools/base/files.h"

namespace origo {
namespace {

using Clock = std::chrono::steady_clock;
using Visitor = std::function<void(const OwnedTrace&)>;
// Passes the same traces to each visitor.
using Workload = std::function<void(const Visitor&)>;

constexpr uint64_t kBlockBytes = StackBlocks::kMaxBlockWords * sizeof(Frame);

Workload Permutations(size_t count) {
  return [count](const Visitor& visit) {
    PermutationTraces traces;
    for (size_t i = 0; i < count; ++i) visit(traces.Next());
  };
}

Workload Recording(const std::string& path) {
  return [path, content = ReadFile(path)](const Visitor& visit) {
    ByteReader reader(
        {reinterpret_cast<const uint8_t*>(content.data()), content.size()});
    while (!reader.rest().empty()) {
      const uint64_t word = WordAt(reader.Take(sizeof(word)), 0);
      const TraceHead head = TraceHead::Of(word);
      if (head.word() != word ||
          reader.rest().size() < head.size * sizeof(Frame)) {
        throw Error(
            "{} is not a whole recording of stacks; make one with "
            "//bench/depot:record",
            path);
      }
      OwnedTrace trace{std::vector<Frame>(head.size), head.tag};
      for (Frame& frame : trace.frames) {
        frame = Frame{WordAt(reader.Take(sizeof(frame)), 0)};
      }
      visit(trace);
    }
  };
}

// Prints the start of a row.
void PrintRatio(std::string_view codec, uint64_t blocks, uint64_t freed) {
  if (blocks == 0) throw Error("the stacks fill no block; use more of them");
  const uint64_t after = blocks * kBlockBytes - freed;
  fmt::print("  {:12}{:8}{:12}{:9.1f}x", codec, blocks, after,
             static_cast<double>(after + freed) / static_cast<double>(after));
}

void MeasureStock(const Workload& workload, std::string_view name,
                  StockCodec codec) {
  std::vector<char> store(kStockStoreBytes);
  uint64_t blocks = 0;
  uint64_t freed = 0;
  workload([&](const OwnedTrace& trace) {
    uint64_t completed = 0;
    StockStore(store.data(),
               {trace.frames.data(), static_cast<uint32_t>(trace.frames.size()),
                trace.tag},
               &completed);
    blocks += completed;
    if (completed != 0) freed += StockPack(store.data(), codec);
  });
  PrintRatio(name, blocks, freed);
  fmt::print("\n");
}

void Measure(const Workload& workload, std::string_view name, Codec codec) {
  TestStore test(1024);
  std::vector<TraceId> ids;
  uint64_t blocks = 0;
  std::chrono::duration<double, std::milli> packing{};
  workload([&](const OwnedTrace& trace) {
    const auto stored = test.store.Store(trace.frames, trace.tag);
    if (!stored) throw Error("the stacks fill the segment; use fewer of them");
    ids.push_back(stored->id);
    if (!stored->completed_block) return;
    ++blocks;
    const Clock::time_point start = Clock::now();
    PackCompletedBlocks(test.store, codec);
    packing += Clock::now() - start;
  });

  const Clock::time_point start = Clock::now();
  auto id = ids.begin();
  workload([&](const OwnedTrace& expected) {
    Trace trace;
    if (!test.store.Load(*id++, trace) || !expected.Equals(trace)) {
      throw Error("the {} codec changed a trace", name);
    }
  });
  const std::chrono::duration<double, std::micro> loading =
      Clock::now() - start;
  PrintRatio(name, blocks, test.store.freed_bytes());
  fmt::print("{:10.0f}{:10.0f}\n",
             packing.count() / static_cast<double>(blocks),
             loading.count() / static_cast<double>(ids.size()));
}

void PrintTable(std::string_view title, const Workload& workload) {
  fmt::print("{}\n  {:12}{:>8}{:>12}{:>10}{:>10}{:>10}\n", title, "codec",
             "blocks", "bytes", "ratio", "ms/block", "us/load");
  MeasureStock(workload, "stock Delta", StockCodec::kDelta);
  MeasureStock(workload, "stock LZW", StockCodec::kLzw);
  Measure(workload, "Delta", Codec::kDelta);
  Measure(workload, "LZW", Codec::kLzw);
  Measure(workload, "call graph", Codec::kCallGraph);
}

}  // namespace
}  // namespace origo

int main(int argc, char** argv) try {
  CLI::App app("Compares the stack store's codecs with compiler-rt's.");
  std::vector<std::string> recordings;
  size_t permutations = 1000000;
  app.add_option("stacks", recordings, "stacks.bin, from //bench/depot:record");
  app.add_option("--permutations", permutations, "How many to store, or 0");
  CLI11_PARSE(app, argc, argv);
  if (permutations != 0) {
    origo::PrintTable("Permutations", origo::Permutations(permutations));
  }
  for (const std::string& path : recordings) {
    origo::PrintTable(path, origo::Recording(path));
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "packing: {}\n", error.what());
  return 2;
}
