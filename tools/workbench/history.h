// Keeps what `origo report` needs to know of a run, at next to no cost to it:
// edges stay offsets until the run has lasted long enough to afford more.

#ifndef ORIGO_TOOLS_WORKBENCH_HISTORY_H_
#define ORIGO_TOOLS_WORKBENCH_HISTORY_H_

#include <cstdint>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "tools/campaign/statistics.h"
#include "tools/state/coverage_store.h"
#include "tools/state/runs.h"
#include "tools/target/segment_reader.h"
#include "tools/target/target.h"
#include "tools/workbench/run_options.h"

namespace origo {

class History {
 public:
  History(const State& state, const Target& target, const RunOptions& options);

  void AddEdge(const CodeAddress& edge);
  // The status is "new", "known" or "fixed".
  void SetStatus(const std::string& finding, const std::string& status);

  // Takes a sample, and saves, when each is due.
  void Update(const Statistics& statistics);
  void Finish(const Statistics& statistics);

 private:
  struct Module {
    std::string build;  // Empty if its file cannot be read.
    Seconds map_due{};
    std::vector<uint64_t> unsaved;
    std::jthread mapper;
  };

  void AddSample(const Statistics& statistics);
  void Save();
  void StartMapper(const std::string& path, Module& module);

  const State& state_;
  std::string target_;
  CoverageStore coverage_;
  RunWriter writer_;
  Run run_;
  Seconds sample_interval_{0.1};
  Seconds next_sample_{};
  Seconds next_save_{1};
  std::map<std::string, Module> modules_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_WORKBENCH_HISTORY_H_
