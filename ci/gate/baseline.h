// The findings that a project has accepted. docs/gating.md describes the
// folder. It holds no line number, path or address, and each input is a file
// named by its content, so that two branches can add to it without a conflict.

#ifndef ORIGO_CI_GATE_BASELINE_H_
#define ORIGO_CI_GATE_BASELINE_H_

#include <map>
#include <string>

#include "tools/base/files.h"
#include "tools/findings/sighting.h"

namespace origo {

struct BaselineInput {
  bool replays = true;  // It showed the finding in a fresh process.
  fs::path path;        // Empty unless it was read from a folder.
};

struct BaselineEntry {
  // Only what the ID is made of, and the sanitizer.
  Sighting sighting;
  // The seconds or megabytes that a timeout or out-of-memory went over.
  double limit = 0;
  std::map<std::string, BaselineInput> inputs;  // By content.
};

struct Baseline {
  static constexpr int kFormat = 1;

  std::string sanitizer;                         // Empty for an empty folder.
  std::map<std::string, BaselineEntry> entries;  // By ID.
};

// Throws an Error if the folder is missing, damaged, of a newer format, or no
// baseline.
Baseline ReadBaseline(const fs::path& folder);

// Touches only the files that differ, and none that is not a baseline's own.
void WriteBaseline(const fs::path& folder, const Baseline& baseline);

}  // namespace origo

#endif  // ORIGO_CI_GATE_BASELINE_H_
