#include "tools/target/process_group.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "tools/base/error.h"

namespace origo {
namespace {

std::vector<char*> Pointers(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

// posix_spawn cannot ask for a signal at the parent's death.
pid_t Spawn(char* const* command, char* const* environment,
            const std::map<int, Descriptor>& descriptors) {
  const pid_t parent = getpid();
  volatile int failure = 0;
  // NOLINTBEGIN(bugprone-unsafe-functions)
  const pid_t pid = vfork();
  if (pid == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const auto& [number, source] : descriptors) dup2(source.get(), number);
    if (getppid() == parent) execve(command[0], command, environment);
    failure = errno;
    _exit(1);
  }
  // NOLINTEND(bugprone-unsafe-functions)
  if (pid > 0 && failure == 0) return pid;
  if (pid > 0) {
    waitpid(pid, nullptr, 0);
    errno = failure;
  }
  throw SystemError("cannot start {}", command[0]);
}

}  // namespace

ProcessGroup::ProcessGroup(const std::vector<std::string>& command,
                           const std::vector<std::string>& environment,
                           const std::map<int, int>& descriptors) {
  // Orphaned workers come back to this process, which waits for them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // Out of the way of the numbers that they are about to take.
  std::map<int, Descriptor> copies;
  for (const auto& [number, source] : descriptors) {
    copies[number] = Descriptor(
        fcntl(source, F_DUPFD_CLOEXEC, descriptors.rbegin()->first + 1));
    if (!copies[number]) throw SystemError("cannot start {}", command[0]);
  }
  pid_ = Spawn(Pointers(command).data(), Pointers(environment).data(), copies);
  ended_ = Descriptor(static_cast<int>(syscall(SYS_pidfd_open, pid_, 0)));
}

void ProcessGroup::Reap(int options) {
  int status = 0;
  for (pid_t pid;
       (pid = TEMP_FAILURE_RETRY(waitpid(-pid_, &status, options))) > 0;) {
    if (pid == pid_) status_ = status;
  }
}

std::optional<int> ProcessGroup::Status() {
  if (!gone_) Reap(WNOHANG);
  if (status_) Kill();
  return status_;
}

void ProcessGroup::Kill() {
  if (gone_) return;
  kill(-pid_, SIGKILL);
  Reap(0);
  gone_ = true;
}

}  // namespace origo
