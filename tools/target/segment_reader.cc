#include "tools/target/segment_reader.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runtime/segment/protocol.h"

namespace origo {
namespace {

constexpr size_t kMaxCopies = 256;
constexpr size_t kMaxNameBytes = 4096;
constexpr uint16_t kMaxListedModules = 4096;

std::string Copy(std::string_view name) {
  return std::string(name.substr(0, kMaxNameBytes));
}

}  // namespace

CodeAddress SegmentReader::Read(Frame frame) const {
  return {Copy(tables_.names.GetModule(ModuleOf(frame))), OffsetOf(frame)};
}

std::optional<RawStack> SegmentReader::Read(StackId id, uint8_t* tag) const {
  Trace trace;
  if (!tables_.stacks.Get(id, trace)) return std::nullopt;
  if (tag != nullptr) *tag = trace.tag;
  RawStack stack;
  for (const Frame frame : trace.frames()) stack.push_back(Read(frame));
  return stack;
}

RawSighting SegmentReader::Read(const Observation& observation) const {
  RawSighting sighting;
  const auto stack = [&](StackId id, uint8_t* tag = nullptr) {
    std::optional<RawStack> frames = Read(id, tag);
    sighting.complete &= frames.has_value();
    return std::move(frames).value_or(RawStack{});
  };
  sighting.event = observation.event;
  sighting.kind = TextOf(observation.kind);
  sighting.sanitizer = TextOf(observation.sanitizer);
  sighting.use = stack(observation.use);
  sighting.freed = stack(observation.freed);
  for (OriginId link = observation.origin;
       IsChainedOrigin(link) && sighting.copies.size() < kMaxCopies;) {
    const Edge edge = tables_.origins.Get(EdgeOf(link)).value_or(Edge{});
    sighting.copies.push_back(stack(edge.here));
    link = edge.previous;
  }
  sighting.root = tables_.origins.Root(observation.origin);
  if (IsHeapOrigin(sighting.root)) {
    sighting.origin = stack(StackOf(sighting.root), &sighting.origin_tag);
  } else if (const auto variable =
                 tables_.names.GetVariable(VariableOf(sighting.root))) {
    sighting.variable = Copy(tables_.names.GetName(variable->name));
    if (variable->frame != Frame{}) sighting.origin = {Read(variable->frame)};
  } else {
    sighting.complete = false;
  }
  return sighting;
}

void SegmentReader::AddReport(RawSighting& sighting, std::string report) const {
  for (size_t mark = 0;
       (mark = report.find(kStackMark, mark)) != std::string::npos;) {
    mark += kStackMark.size();
    const auto id =
        static_cast<uint32_t>(std::strtoul(&report[mark], nullptr, 10));
    sighting.marked_stacks[id] = Read(StackId{id}).value_or(RawStack{});
  }
  sighting.report = std::move(report);
}

std::vector<Observation> SegmentReader::ObservationsIn(size_t slot) const {
  const Observations& observations = tables_.slots[slot].observations;
  const uint32_t count = observations.count;
  const auto items = std::span(observations.items)
                         .first(std::min(count, Observations::kCapacity));
  return {items.begin(), items.end()};
}

std::string SegmentReader::InputIn(size_t slot) const {
  const std::span<const char> input = tables_.slots.input(slot);
  const uint64_t size = tables_.slots[slot].input_size;
  return {input.data(), std::min(size, input.size())};
}

std::vector<std::string> SegmentReader::Modules() const {
  std::vector<std::string> modules;
  for (uint16_t id = 1; id <= kMaxListedModules; ++id) {
    const std::string_view path = tables_.names.GetModule(ModuleId{id});
    if (!path.empty()) modules.push_back(Copy(path));
  }
  return modules;
}

}  // namespace origo
