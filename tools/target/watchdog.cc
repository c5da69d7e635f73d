#include "tools/target/watchdog.h"

#include <fmt/core.h>

#include <csignal>
#include <fstream>

#include "runtime/segment/protocol.h"

namespace origo {
namespace {

constexpr Seconds kTimeToReport{3};
constexpr Seconds kMemoryInterval{0.1};

// Resident pages that are neither the segment's nor a file's.
uint64_t PrivateBytes(pid_t pid) {
  uint64_t size = 0;
  uint64_t resident = 0;
  uint64_t shared = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> size >> resident >>
      shared;
  return resident > shared ? (resident - shared) * kPageBytes : 0;
}

}  // namespace

void Watchdog::Check(pid_t pid, const Slot& slot,
                     const TargetOptions& options) {
  const Clock::time_point now = Clock::now();
  const bool running = slot.running.load() != 0;
  if (const uint64_t executions = slot.executions.load();
      executions != executions_ || !running) {
    executions_ = executions;
    progress_ = now;
    complained_.reset();
  }
  if (complained_) {
    killed_ = now - *complained_ > kTimeToReport;
    if (killed_) kill(pid, SIGKILL);
  } else if (options.timeout->count() > 0 &&
             now - progress_ > *options.timeout) {
    Complain(pid, kTimeoutSignal, "timeout");
  } else if (running && now - memory_checked_ > kMemoryInterval) {
    memory_checked_ = now;
    const uint64_t limit = *options.rss_limit_mb << 20;
    if (limit != 0 && PrivateBytes(pid) > limit) {
      Complain(pid, kMemorySignal, "out-of-memory");
    }
  }
}

void Watchdog::Complain(pid_t pid, int signal, std::string_view complaint) {
  complained_ = Clock::now();
  complaint_ = complaint;
  tgkill(pid, pid, signal);
}

}  // namespace origo
