// A segment that a target has written over, read and packed as a supervisor
// does: nothing crashes, hangs or leaves its table. Without damage, all is
// read.

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "fuzzers/fuzz.h"
#include "fuzzers/fuzzed_traces.h"
#include "runtime/cache/tables.h"
#include "runtime/depot/stack_packer.h"
#include "runtime/depot/test_segment.h"

namespace origo {
namespace {

constexpr uint64_t kLimitBytes = 256 << 10;
constexpr uint32_t kMaxIdsRead = 128;

struct Page {
  size_t offset;
  std::vector<std::byte> bytes;
};

// Leaves a block packed by each codec, a completed one and an open one.
void Populate(Tables& tables) {
  const Frame place = MakeFrame(tables.names.PutModule("/lib/a.so"), 16);
  OriginId origin = VariableOrigin(
      tables.names.PutVariable({place, tables.names.PutName("x")}));
  for (uint32_t i = 1; i <= 90; ++i) {
    std::vector<Frame> frames(200, place);
    frames[i % 7] = Frame{i};
    const StackId stack = tables.stacks.Put(frames, 1).value_or(StackId{});
    if (const auto edge = tables.origins.Put({stack, origin})) {
      origin = ChainedOrigin(edge->id, 1);
    }
    if (i % 25 == 0) {
      PackCompletedBlocks(tables.stacks.store(),
                          static_cast<Codec>(i / 25 - 1));
    }
  }
}

// The pages of a sound segment that hold anything.
std::vector<Page> SoundPages() {
  Tables tables(TestSegment(kLimitBytes));
  Populate(tables);
  std::vector<Page> pages;
  const int descriptor = tables.segment.descriptor();
  for (off_t offset = 0; (offset = lseek(descriptor, offset, SEEK_DATA)) >= 0;
       offset += kPageBytes) {
    const auto bytes = tables.segment.bytes().subspan(offset, kPageBytes);
    pages.push_back(
        {static_cast<size_t>(offset), {bytes.begin(), bytes.end()}});
  }
  return pages;
}

// False if something could not be read.
bool ReadAll(Tables& tables) {
  bool all = tables.segment.Intact();
  for (uint32_t id = 1; id < kMaxIdsRead; ++id) {
    Trace trace;
    // A sample, since loading is slow beside the rest.
    if (id % 8 == 1 && id < tables.stacks.id_end()) {
      all &= tables.stacks.Get(StackId{id}, trace);
    }
    if (id % 32 == 1 && id < tables.origins.id_end()) {
      all &= tables.origins.Root(ChainedOrigin(EdgeId{id}, 1)) ==
             VariableOrigin(VariableId{1});
    }
  }
  const Variable variable =
      tables.names.GetVariable(VariableId{1}).value_or(Variable{});
  all &= std::string(tables.names.GetName(variable.name)) == "x";
  all &= std::string(tables.names.GetModule(ModuleOf(variable.frame))) ==
         "/lib/a.so";
  return all;
}

}  // namespace

void Fuzz(FuzzedDataProvider& input) {
  static const std::vector<Page> kPages = SoundPages();
  Tables tables(TestSegment(kLimitBytes));
  const std::span<std::byte> bytes = tables.segment.bytes();
  for (const Page& page : kPages) {
    std::ranges::copy(page.bytes, &bytes[page.offset]);
  }
  const Codec codec = ConsumeCodec(input);
  const bool sound = input.remaining_bytes() == 0;
  while (input.remaining_bytes() > 0) {
    const Page& page =
        kPages[input.ConsumeIntegralInRange<size_t>(0, kPages.size() - 1)];
    // Counters and first entries lie at the start of a page.
    const auto offset = input.ConsumeIntegralInRange<size_t>(
        0, input.ConsumeBool() ? kPageBytes - 1 : 127);
    input.ConsumeData(&bytes[page.offset + offset],
                      input.ConsumeIntegralInRange<size_t>(1, 16));
  }
  Check(ReadAll(tables) || !sound);
  PackCompletedBlocks(tables.stacks.store(), codec);
  Check(ReadAll(tables) || !sound);
  Check(CommittedBytes(tables.segment) < 8 * kLimitBytes);
}

}  // namespace origo
