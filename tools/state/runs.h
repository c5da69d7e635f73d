// What each run of a target leaves in the state folder: how it was started, how
// it went over time, and what it found.

#ifndef ORIGO_TOOLS_STATE_RUNS_H_
#define ORIGO_TOOLS_STATE_RUNS_H_

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tools/state/state.h"

namespace origo {

struct Run {
  struct Sample {
    double seconds = 0;
    uint64_t executions = 0;
    uint64_t edges = 0;
    uint64_t corpus = 0;
    uint64_t depot_bytes = 0;
  };

  std::string command{};
  int64_t started = 0;  // In milliseconds since 1970.
  // What the target needs, when run by itself, to behave as it did.
  std::vector<std::string> flags;
  std::map<std::string, std::string> environment{};
  std::vector<std::string> allocators{};  // They change the IDs of findings.

  std::map<std::string, std::string> builds{};  // Of each module, by its path.
  std::vector<Sample> samples{};
  // "new", "known" or "fixed", by ID.
  std::map<std::string, std::string> findings{};
};

// As an array of its fields.
void to_json(nlohmann::ordered_json& json, const Run::Sample& sample);

// Oldest first. A damaged one is skipped, with a warning.
std::vector<Run> ReadRuns(const State& state, const std::string& target);

// Forgets the oldest runs once there are many, and the coverage of the builds
// that only they ran.
void ExpireRuns(const State& state, const std::string& target);

// Each version of a run has a name of its own, so in the union of two state
// folders the later one wins.
class RunWriter {
 public:
  RunWriter(const State& state, const std::string& target);

  void Write(const Run& run);

 private:
  fs::path folder_;
  uint32_t tag_;
  uint32_t version_ = 0;
  fs::path written_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_STATE_RUNS_H_
