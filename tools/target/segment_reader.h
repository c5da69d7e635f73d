// Copies what IDs stand for out of a segment. The target may have written
// anything there, so the results can be nonsense, but are always finite.

#ifndef ORIGO_TOOLS_TARGET_SEGMENT_READER_H_
#define ORIGO_TOOLS_TARGET_SEGMENT_READER_H_

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/cache/tables.h"
#include "runtime/segment/slot.h"

namespace origo {

// A Frame that no longer needs its segment.
struct CodeAddress {
  std::string module;  // Empty outside any module.
  uint64_t offset = 0;

  auto operator<=>(const CodeAddress&) const = default;
};

using RawStack = std::vector<CodeAddress>;

// An Observation that no longer needs its segment.
struct RawSighting {
  Event event = Event::kReport;
  std::string kind;
  std::string sanitizer;
  RawStack use;
  std::vector<RawStack> copies;  // The latest first.
  RawStack freed;
  RawStack origin;
  OriginId root = OriginId::kNone;  // Tells origins apart in one execution.
  uint8_t origin_tag = 0;
  std::optional<std::string> variable;  // Set if the origin is a variable.
  std::vector<RawStack> samples;        // Of a timeout.
  bool complete = true;  // False if the depot could not give a stack.

  // What the process printed, and the stacks that its kStackMarks stand for.
  std::string report;
  std::map<uint32_t, RawStack> marked_stacks;
};

class SegmentReader {
 public:
  explicit SegmentReader(const Tables& tables) : tables_(tables) {}

  CodeAddress Read(Frame frame) const;
  std::optional<RawStack> Read(StackId id, uint8_t* tag = nullptr) const;
  RawSighting Read(const Observation& observation) const;

  // Gives `sighting` its report.
  void AddReport(RawSighting& sighting, std::string report) const;

  // What a dead process left in its slot.
  std::vector<Observation> ObservationsIn(size_t slot) const;
  std::string InputIn(size_t slot) const;

  // Every module that a process has named.
  std::vector<std::string> Modules() const;

 private:
  const Tables& tables_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_SEGMENT_READER_H_
