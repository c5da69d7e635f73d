// One start of a target, and the control socket to it.

#ifndef ORIGO_TOOLS_TARGET_LAUNCH_H_
#define ORIGO_TOOLS_TARGET_LAUNCH_H_

#include <optional>
#include <string>

#include "runtime/segment/protocol.h"
#include "runtime/segment/segment.h"
#include "tools/base/descriptor.h"
#include "tools/target/memory_file.h"
#include "tools/target/process_group.h"
#include "tools/target/target.h"

namespace origo {

// Whether a process with this wait status was ended from outside.
bool WasKilled(int status);

class Launch {
 public:
  Launch(const Target& target, const Segment& segment, const InputLog& corpus,
         bool fuzzes);

  // Returns the read end of the job's report pipe.
  Descriptor Send(const Job& job, const InputLog* batch);

  // The next notice but kHello, if one is waiting.
  std::optional<Notice> Receive();

  // The wait status once the target has ended. Throws an Error that gives the
  // cause if it ended by itself, or hangs, before it was ready for an input.
  std::optional<int> Status();

  // Empty until the target is ready.
  const std::string& sanitizer() const { return sanitizer_; }
  // Negative once the target has closed its end.
  int control() const { return control_.get(); }
  const OutputFile& output() const { return output_; }
  ProcessGroup& processes() { return *processes_; }

 private:
  const Target& target_;
  Clock::time_point start_ = Clock::now();
  OutputFile output_;
  Descriptor control_;
  std::optional<ProcessGroup> processes_;
  std::string sanitizer_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_LAUNCH_H_
