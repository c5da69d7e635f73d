// One segment, and the processes that run on it.

#ifndef ORIGO_TOOLS_TARGET_SESSION_H_
#define ORIGO_TOOLS_TARGET_SESSION_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/cache/tables.h"
#include "runtime/segment/protocol.h"
#include "tools/target/launch.h"
#include "tools/target/memory_file.h"
#include "tools/target/report_stream.h"
#include "tools/target/segment_reader.h"
#include "tools/target/target.h"
#include "tools/target/watchdog.h"

namespace origo {

// An input that libFuzzer's corpus took.
struct NewInput {
  uint32_t job;
  uint32_t position;  // As in Slot.
  std::string input;
  std::vector<CodeAddress>
      edges;  // Those that it reached first in its process.
};

// What one execution showed, in order.
struct Incident {
  std::string input;
  std::vector<RawSighting> sightings;
  // False if the segment was full or damaged: only a replay can tell.
  bool trusted = true;
};

struct JobEnd {
  enum class Cause {
    kFinished,
    kFault,    // Its last execution ended it. An Incident came before this.
    kKilled,   // Its last execution is not to blame, and was cut short.
    kDamaged,  // The segment was written over. Nothing is known.
  };

  uint32_t job;
  Cause cause;
  uint64_t executions;
  uint32_t slot = 0;
};

using SessionEvent = std::variant<NewInput, Incident, JobEnd>;

class Session {
 public:
  struct Options {
    size_t workers = 1;
    uint64_t max_input_bytes = 1;
    bool forks = true;  // Else every job starts the target anew.
    bool fuzzes = false;
    Settings settings;      // Those that follow from the target are added.
    bool profiles = false;  // Workers fill their ledgers.
  };

  Session(const Target& target, const Options& options, InputLog& corpus);

  bool HasIdleWorker() const;
  bool HasJobs() const;

  // Gives `job` to an idle worker. Its ID is the caller's to choose, above
  // zero.
  void Start(Job job, const InputLog* batch = nullptr);

  // Waits a moment at most for something to happen.
  std::vector<SessionEvent> Poll();

  // Asks each worker to end after its current execution.
  void Stop();
  // Ends every job at once.
  std::vector<SessionEvent> Kill();

  // Lets the processes see what has been appended to the corpus log.
  void PublishCorpus();

  bool Intact() const;
  // Of the jobs that have not ended.
  uint64_t Executions() const;

  // Empty until the target has started.
  const std::string& sanitizer() const { return sanitizer_; }
  bool forks() const { return options_.forks; }
  Tables& tables() { return tables_; }
  const SegmentReader& reader() const { return reader_; }

 private:
  struct Process {
    Job job;
    std::shared_ptr<Launch> launch;  // Its own, or its server's.
    bool forked;
    ReportStream reports;
    pid_t pid = 0;  // Zero until a server has forked it.
    bool finished = false;
    Watchdog watchdog{};
  };

  void Assign(Job job, const InputLog* batch, std::shared_ptr<Launch> launch,
              bool forked);
  std::shared_ptr<Launch> NewLaunch();
  void Wait();
  void ReadNotices(Launch& launch);
  void ReadReports(Process& process);
  Incident ReadIncident(const Process& process, std::string input,
                        const std::vector<Observation>& observations) const;
  void End(std::optional<Process>& process, int status);

  const Target& target_;
  Options options_;
  InputLog& corpus_;
  Tables tables_;
  SegmentReader reader_;
  std::string sanitizer_;
  bool stopped_ = false;
  uint64_t published_ = 0;
  // By slot. The last is the fork server.
  std::vector<std::optional<Process>> processes_;
  std::vector<SessionEvent> events_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_SESSION_H_
