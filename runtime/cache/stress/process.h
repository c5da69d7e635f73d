// Forked processes for tests.

#ifndef ORIGO_RUNTIME_CACHE_STRESS_PROCESS_H_
#define ORIGO_RUNTIME_CACHE_STRESS_PROCESS_H_

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace origo {

// Runs `body`, which returns whether all went well, in a child.
class TestProcess {
 public:
  template <typename Body>
  explicit TestProcess(Body body) : pid_(fork()) {
    if (pid_ < 0) std::abort();
    if (pid_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    _exit(body() ? 0 : 1);
  }
  TestProcess(const TestProcess&) = delete;
  TestProcess& operator=(const TestProcess&) = delete;
  ~TestProcess() {
    if (pid_ != 0) Kill();
  }

  bool Succeeded() { return Wait() == 0; }

  // False if the process had already failed.
  bool Kill() {
    kill(pid_, SIGKILL);
    const int status = Wait();
    return status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
  }

 private:
  int Wait() {
    int status = -1;
    waitpid(pid_, &status, 0);
    pid_ = 0;
    return status;
  }

  pid_t pid_;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_STRESS_PROCESS_H_
