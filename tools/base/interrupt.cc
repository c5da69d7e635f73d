#include "tools/base/interrupt.h"

#include <atomic>
#include <csignal>

namespace origo {
namespace {

std::atomic<bool> interrupted;

}  // namespace

void CatchInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(signal, [](int) { interrupted = true; });
    if (signal == SIGHUP && before == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A closed pipe or a full quota is then an error with a message.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool Interrupted() { return interrupted; }

}  // namespace origo
