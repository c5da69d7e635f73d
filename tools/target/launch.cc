#include "tools/target/launch.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <vector>

#include "tools/base/error.h"
#include "tools/target/start_failure.h"

namespace origo {
namespace {

constexpr int kDictionaryDescriptor = kSegmentDescriptor - 1;
constexpr Seconds kMinStartTime{120};

std::vector<std::string> Command(const Target& target, const Segment& segment,
                                 bool fuzzes) {
  // The supervisor keeps time and watches memory. A fork server must not have
  // libFuzzer's thread for that.
  std::vector<std::string> command = {
      target.path(),
      "-timeout=0",
      "-rss_limit_mb=0",
      fmt::format("-malloc_limit_mb={}", *target.options().rss_limit_mb),
      fmt::format("-max_len={}", segment.geometry().max_input_bytes),
      "-handle_int=0",
      "-handle_term=0",
      "-report_slow_units=2000000000",
      "-verbosity=0",
      "-print_funcs=0"};
  if (!fuzzes) {
    command.emplace_back("-entropic=0");
  } else if (!target.dictionary().empty()) {
    command.push_back(
        fmt::format("-dict=/proc/self/fd/{}", kDictionaryDescriptor));
  }
  const std::vector<std::string>& flags = target.options().libfuzzer_flags;
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace

bool WasKilled(int status) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
         signal == SIGHUP;
}

Launch::Launch(const Target& target, const Segment& segment,
               const InputLog& corpus, bool fuzzes)
    : target_(target) {
  std::array<int, 2> ends;
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw SystemError("cannot make a socket for {}", target.path().string());
  }
  control_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Descriptor dictionary = MemoryFile(target.dictionary());
  const Descriptor log = ReadOnly(corpus.descriptor());
  processes_.emplace(
      Command(target, segment, fuzzes), target.environment(),
      std::map<int, int>{{STDIN_FILENO, nothing.get()},
                         {STDOUT_FILENO, output_.descriptor().get()},
                         {STDERR_FILENO, output_.descriptor().get()},
                         {kDictionaryDescriptor, dictionary.get()},
                         {kSegmentDescriptor, segment.descriptor()},
                         {kControlDescriptor, far_end.get()},
                         {kCorpusLogDescriptor, log.get()}});
}

Descriptor Launch::Send(const Job& job, const InputLog* batch) {
  std::array<int, 2> ends;
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw SystemError("cannot make a pipe");
  Descriptor reader(ends[0]);
  const Descriptor writer(ends[1]);
  fcntl(reader.get(), F_SETFL, O_NONBLOCK);

  std::vector<int> descriptors{writer.get()};
  if (batch != nullptr) descriptors.push_back(batch->descriptor().get());
  const size_t bytes = descriptors.size() * sizeof(int);
  alignas(cmsghdr) std::array<char, CMSG_SPACE(2 * sizeof(int))> attached{};
  iovec part{const_cast<Job*>(&job), sizeof(job)};
  msghdr message{};
  message.msg_iov = &part;
  message.msg_iovlen = 1;
  message.msg_control = attached.data();
  message.msg_controllen = CMSG_SPACE(bytes);
  cmsghdr* header = CMSG_FIRSTHDR(&message);
  header->cmsg_len = CMSG_LEN(bytes);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), descriptors.data(), bytes);
  // If the target is dead, Status says so soon.
  TEMP_FAILURE_RETRY(sendmsg(control_.get(), &message, MSG_NOSIGNAL));
  return reader;
}

std::optional<Notice> Launch::Receive() {
  while (control_) {
    Notice notice;
    const ssize_t size =
        recv(control_.get(), &notice, sizeof(notice), MSG_DONTWAIT);
    if (size == 0) control_ = Descriptor();
    // A target that died with a job unread resets the socket, once.
    if (size < 0 && errno == ECONNRESET) continue;
    if (size != sizeof(notice)) break;
    if (notice.kind != Notice::Kind::kHello) return notice;
    sanitizer_ = TextOf(notice.sanitizer);
  }
  return std::nullopt;
}

std::optional<int> Launch::Status() {
  const std::optional<int> status = processes_->Status();
  if (status && sanitizer_.empty()) Receive();
  if (!sanitizer_.empty() || (status && WasKilled(*status))) return status;
  const Seconds limit = std::max(kMinStartTime, *target_.options().timeout);
  if (!status && Clock::now() - start_ < limit) return status;
  throw Error("{}", DescribeStartFailure(target_.path(), status,
                                         output_.Read(0, output_.size())));
}

}  // namespace origo
