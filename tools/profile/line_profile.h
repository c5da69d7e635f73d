// The counts of a -fline-profile build, in terms of its source.

#ifndef ORIGO_TOOLS_PROFILE_LINE_PROFILE_H_
#define ORIGO_TOOLS_PROFILE_LINE_PROFILE_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/base/json.h"
#include "tools/profile/function_profile.h"
#include "tools/target/segment_reader.h"

namespace origo {

class LineProfile {
 public:
  // Reads the module's descriptions, so that lines that never ran are known.
  // Throws an Error if they are damaged.
  void AddModule(const std::string& module);

  // Passes over a counter that no description has.
  void Add(const CodeAddress& unit, uint64_t counter, uint64_t count);

  bool empty() const { return counted_.empty(); }

  ProfileSet Functions() const;

  // "files" and "functions", as in docs/profiles.md. Leaves out the standard
  // library.
  Json Coverage() const;

 private:
  struct Function {
    std::string symbol;
    const std::string* file;
    uint32_t line;
  };

  struct Place {
    LineLocation Location() const;

    const Function* function;
    const std::string* file;
    uint32_t line;
    uint32_t discriminator;
    const Place* caller;
  };

  struct Unit {
    std::vector<std::string> files;
    std::vector<Function> functions;
    std::vector<Place> places;
    std::map<uint64_t, uint64_t> counters;
  };

  struct Counted {
    const Place* place;
    const uint64_t* count;
    bool is_entry;
  };

  void Describe(Unit& unit, const Json& description);

  std::map<std::string, std::map<uint64_t, Unit>> modules_;
  std::vector<Counted> counted_;
};

// The `top` functions that were called most, and how many lines ran.
std::string CoverageTable(const Json& coverage, size_t top);

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_LINE_PROFILE_H_
