#ifndef ORIGO_TOOLS_TARGET_WATCHDOG_H_
#define ORIGO_TOOLS_TARGET_WATCHDOG_H_

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/segment/slot.h"
#include "tools/target/target.h"

namespace origo {

// Holds one process to the limits on time and memory. It asks the process to
// report and exit, and kills it if it does not.
class Watchdog {
 public:
  void Check(pid_t pid, const Slot& slot, const TargetOptions& options);

  // "timeout" or "out-of-memory", if the process had to be killed.
  std::string_view killed_for() const { return killed_ ? complaint_ : ""; }

 private:
  void Complain(pid_t pid, int signal, std::string_view complaint);

  uint64_t executions_ = 0;
  Clock::time_point progress_ = Clock::now();
  Clock::time_point memory_checked_ = Clock::now();
  std::optional<Clock::time_point> complained_;
  std::string_view complaint_;
  bool killed_ = false;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_WATCHDOG_H_
