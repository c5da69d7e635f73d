// A fault as one execution showed it, in terms of the source.

#ifndef ORIGO_TOOLS_FINDINGS_SIGHTING_H_
#define ORIGO_TOOLS_FINDINGS_SIGHTING_H_

#include <cstdint>
#include <string>
#include <vector>

namespace origo {

struct SourceFrame {
  // "file:line", or the module's name where there is no line table.
  std::string Place() const;

  std::string function;  // Qualified, without parameters.
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string module;
};

// The user's own frames, innermost first, inlined ones included.
using Stack = std::vector<SourceFrame>;

std::vector<std::string> FunctionsOf(const Stack& stack);

// The place of the innermost frame; empty if there is none.
std::string PlaceOf(const Stack& stack);

struct Sighting {
  bool IsRead() const { return kind == "use-of-uninitialized-value"; }
  // These depend on the machine's load as much as on the input.
  bool IsOverLimit() const {
    return kind == "timeout" || kind == "out-of-memory";
  }

  // Tells apart the sightings of one finding: where it was used and created.
  std::string Site() const { return PlaceOf(use) + " " + PlaceOf(origin); }

  // One line, such as "SEGV in parse".
  std::string Title() const;

  std::string id;  // The finding's.
  std::string kind;
  std::string sanitizer;  // As in -fsanitize=.
  Stack use;
  std::vector<Stack> copies;  // The latest first.
  Stack freed;
  Stack origin;
  // "heap", "stack", "global", "freed", "destroyed", "poisoned", or empty.
  std::string origin_kind;
  std::string variable;
  std::string report;
  uint32_t root = 0;  // Equal for reads of one origin in one execution.
};

// What followed an uninitialised read in one execution, and is no finding.
struct Follower {
  auto operator<=>(const Follower&) const = default;

  std::string relation;  // "same-origin" or "consequence".
  std::string kind;
  std::string function;
  std::string place;
};

// A sighting that counts, with its input. A finding is all records of one ID.
struct Record {
  Sighting sighting;
  std::string input;
  bool replayed = false;
  std::vector<Follower> followers;  // Sorted.
};

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_SIGHTING_H_
