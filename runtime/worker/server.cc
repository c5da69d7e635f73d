#include "runtime/worker/server.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "runtime/sanitizer/cached_depots.h"
#include "runtime/sanitizer/observer.h"
#include "runtime/worker/input_file.h"
#include "runtime/worker/worker.h"

namespace origo {
namespace {

// How long a new input may wait for an idle server to learn it.
constexpr timespec kRefreshInterval{0, 50'000'000};

struct Assignment {
  Job job;
  int pipe;
  int batch;
};

Assignment Receive() {
  Assignment assignment{};
  std::array<int, 2> descriptors{-1, -1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(descriptors))> attached{};
  iovec part{&assignment.job, sizeof(Job)};
  msghdr message{};
  message.msg_iov = &part;
  message.msg_iovlen = 1;
  message.msg_control = attached.data();
  message.msg_controllen = attached.size();
  const int64_t size = TEMP_FAILURE_RETRY(
      syscall(SYS_recvmsg, kControlDescriptor, &message, MSG_CMSG_CLOEXEC));
  const cmsghdr* header = CMSG_FIRSTHDR(&message);
  if (size != sizeof(Job) || header == nullptr) _exit(0);
  std::memcpy(descriptors.data(), CMSG_DATA(header),
              header->cmsg_len - CMSG_LEN(0));
  assignment.pipe = descriptors[0];
  assignment.batch = descriptors[1];
  return assignment;
}

void Notify(Notice::Kind kind, uint32_t job = 0, int pid = 0, int status = 0) {
  const Notice notice{kind, job, pid, status, Shorten(kSanitizerName)};
  if (TEMP_FAILURE_RETRY(syscall(SYS_write, kControlDescriptor, &notice,
                                 sizeof(notice))) < 0) {
    _exit(0);
  }
}

// A child would lack the other threads, and inherit the locks that they hold.
bool HasOneThread() {
  struct stat tasks;
  return syscall(SYS_stat, "/proc/self/task", &tasks) == 0 &&
         tasks.st_nlink <= 3;
}

void Silence() {
  const int null = static_cast<int>(syscall(SYS_open, "/dev/null", O_WRONLY));
  dup2(null, STDOUT_FILENO);
  dup2(null, STDERR_FILENO);
  close(null);
}

// Keeps SIGCHLD pending, so that the server hears of it only while it waits.
class ChildWatch {
 public:
  ChildWatch() {
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &kSignals, &outer_, sizeof(outer_));
    descriptor_ =
        static_cast<int>(syscall(SYS_signalfd4, -1, &kSignals, sizeof(kSignals),
                                 O_NONBLOCK | O_CLOEXEC));
  }
  ChildWatch(const ChildWatch&) = delete;
  ChildWatch& operator=(const ChildWatch&) = delete;
  ~ChildWatch() {
    close(descriptor_);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &outer_, nullptr, sizeof(outer_));
  }

  void ReportExits() const {
    std::array<char, 512> signals;
    syscall(SYS_read, descriptor_, signals.data(), signals.size());
    int status = 0;
    for (int64_t pid;
         (pid = syscall(SYS_wait4, -1, &status, WNOHANG, nullptr)) > 0;) {
      Notify(Notice::Kind::kExited, 0, static_cast<int>(pid), status);
    }
  }

  int descriptor() const { return descriptor_; }

 private:
  static constexpr uint64_t kSignals = uint64_t{1} << (SIGCHLD - 1);

  uint64_t outer_ = 0;
  int descriptor_;
};

// True in the child.
bool Fork(const Job& job) {
  const pid_t server = getpid();
  FlushCacheCounts();
  const pid_t pid = HasOneThread() ? fork() : -1;
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != server) _exit(0);
    return true;
  }
  Notify(pid < 0 ? Notice::Kind::kUnforkable : Notice::Kind::kForked, job.id,
         pid);
  return false;
}

Assignment Serve() {
  const ChildWatch children;
  bool learning = false;
  while (true) {
    std::array<pollfd, 2> waits{
        {{kControlDescriptor, POLLIN, 0}, {children.descriptor(), POLLIN, 0}}};
    timespec timeout = learning ? timespec{} : kRefreshInterval;
    syscall(SYS_ppoll, waits.data(), waits.size(), &timeout, nullptr, 0);
    if (waits[1].revents != 0) children.ReportExits();
    // A child starts with all that was found so far.
    learning = LearnFromCorpusLog();
    if (learning || waits[0].revents == 0) continue;
    const Assignment assignment = Receive();
    if (Fork(assignment.job)) return assignment;
    close(assignment.pipe);
    if (assignment.batch >= 0) close(assignment.batch);
  }
}

}  // namespace

int AwaitJob() {
  for (const int descriptor : {kControlDescriptor, kCorpusLogDescriptor}) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  }
  Notify(Notice::Kind::kHello);
  if (!process_settings.print_reports) Silence();
  Assignment assignment = Receive();
  if (assignment.job.kind == Job::Kind::kServe) {
    StartJob(assignment.job, assignment.pipe);
    assignment = Serve();
    close(kControlDescriptor);
  }
  StartJob(assignment.job, assignment.pipe);
  return assignment.batch;
}

}  // namespace origo
