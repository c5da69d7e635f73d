// A segment that a target has written over, read and packed as a supervisor
// does: nothing crashes, hangs or leaves its table. Without damage, all is
// read.

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fuzzers/fuzz.h"
#include "fuzzers/fuzzed_traces.h"
#include "runtime/cache/tables.h"
#include "runtime/depot/stack_packer.h"
#include "runtime/depot/test_segment.h"
#include "runtime/segment/protocol.h"
#include "tools/target/segment_reader.h"

namespace origo {
namespace {

constexpr uint64_t kLimitBytes = 256 << 10;
constexpr uint32_t kMaxIdsRead = 128;
constexpr size_t kMaxObservationsRead = 4;
constexpr std::string_view kInput = "input";

struct Page {
  size_t offset;
  std::vector<std::byte> bytes;
};

// Leaves what a worker does that has seen a read and a use after free.
void Observe(Tables& tables, OriginId variable) {
  Slot& slot = tables.slots[0];
  const Edge copy = {StackId{2}, variable};
  Observation& read = slot.observations.items[0];
  read.use = StackId{1};
  if (const auto edge = tables.origins.Put(copy)) {
    read.origin = ChainedOrigin(edge->id, 1);
  }
  Observation& report = slot.observations.items[1];
  report.use = StackId{30};
  report.origin = HeapOrigin(StackId{60});
  report.freed = StackId{90};
  report.kind.fill('k');
  slot.observations.count = 2;
  slot.input_size = kInput.size();
  std::ranges::copy(kInput, tables.slots.input(0).begin());
}

// Leaves a block packed by each codec, a completed one and an open one.
void Populate(Tables& tables) {
  const Frame place = MakeFrame(tables.names.PutModule("/lib/a.so"), 16);
  OriginId origin = VariableOrigin(
      tables.names.PutVariable({place, tables.names.PutName("x")}));
  const OriginId variable = origin;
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
  Observe(tables, variable);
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

// False if the supervisor's reader does not give what Observe left.
bool ReadAsSupervisor(const Tables& tables) {
  const SegmentReader reader(tables);
  std::vector<Observation> observations = reader.ObservationsIn(0);
  Check(observations.size() <= Observations::kCapacity);
  bool all = observations.size() == 2;
  observations.resize(std::min(observations.size(), kMaxObservationsRead));
  for (const Observation& observation : observations) {
    RawSighting sighting = reader.Read(observation);
    all &= sighting.complete && !sighting.origin.empty();
    const auto id = static_cast<uint32_t>(observation.use);
    // The second mark ends the text, as when the worker was killed.
    const std::string mark(kStackMark);
    reader.AddReport(sighting, mark + std::to_string(id) + ("\n" + mark));
    Check(sighting.marked_stacks.at(id) ==
          reader.Read(observation.use).value_or(RawStack{}));
  }
  const std::string input = reader.InputIn(0);
  Check(input.size() <= tables.slots.input(0).size());
  all &= input == kInput;
  all &= reader.Modules() == std::vector<std::string>{"/lib/a.so"};
  all &=
      reader.Read(MakeFrame(ModuleId{1}, 16)) == CodeAddress{"/lib/a.so", 16};
  return all;
}

// False if something could not be read.
bool ReadAll(Tables& tables) {
  bool all = ReadAsSupervisor(tables);
  all &= tables.segment.Intact();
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
