#include "tools/target/start_failure.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace origo {
namespace {

constexpr size_t kMaxShownBytes = 16 << 10;

struct Cause {
  std::string_view sign;  // In the output.
  std::string_view advice;
};

constexpr std::string_view kRandomisation =
    "The sanitizer cannot work with this much address-space randomisation, and "
    "was not allowed to turn it off. Run `sysctl vm.mmap_rnd_bits=28` as root, "
    "or allow the personality system call in the container.";
constexpr std::string_view kAddressLimit =
    "The sanitizer cannot reserve its shadow memory. Lift the limit on address "
    "space (ulimit -v unlimited), and do not set vm.overcommit_memory to 2.";

constexpr std::array kCauses = {
    Cause{"another version of Origo", "Build it again with this one."},
    Cause{"ADDR_NO_RANDOMIZE", kRandomisation},
    Cause{"high-entropy ASLR", kRandomisation},
    Cause{"unable to disable ASLR", kRandomisation},
    Cause{"error code: 12", kAddressLimit},
    Cause{"(errno: 12)", kAddressLimit},
    Cause{"interprocess_exception", kAddressLimit},
    Cause{"can not mmap the shadow memory", kRandomisation},
    Cause{"error while loading shared libraries",
          "A library is missing. Install it, or add its folder to "
          "LD_LIBRARY_PATH."},
    Cause{"use-of-uninitialized-value",
          "It read uninitialised memory while it started. Fix that read; if it "
          "is in a library built without MemorySanitizer, rebuild the library "
          "with origo-cc."},
    Cause{"Sanitizer: ", "Fix what the sanitizer reports above."},
};

}  // namespace

std::string DescribeStatus(int status) {
  if (WIFEXITED(status))
    return fmt::format("exited with {}", WEXITSTATUS(status));
  const char* name = sigabbrev_np(WTERMSIG(status));
  return name != nullptr ? fmt::format("died of SIG{}", name)
                         : fmt::format("died of signal {}", WTERMSIG(status));
}

std::string DescribeStartFailure(const fs::path& target,
                                 std::optional<int> status,
                                 std::string_view output) {
  std::string message =
      fmt::format("{} {} before its first input.", target.string(),
                  status ? DescribeStatus(*status) : "hung");
  if (!output.empty()) {
    message += " It printed:\n\n";
    message +=
        output.substr(output.size() - std::min(output.size(), kMaxShownBytes));
  }
  const auto* cause = std::ranges::find_if(kCauses, [&](const Cause& known) {
    return output.find(known.sign) != std::string_view::npos;
  });
  return fmt::format(
      "{}\n{}", message,
      cause != kCauses.end()
          ? cause->advice
          : "Look at LLVMFuzzerInitialize and static constructors.");
}

}  // namespace origo
