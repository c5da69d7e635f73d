#ifndef ORIGO_TOOLS_BASE_ERROR_H_
#define ORIGO_TOOLS_BASE_ERROR_H_

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace origo {

// The job cannot be done. The command prints the message and exits with 2. A
// message says what happened, to which file, and what to do next.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// An Error whose message ends with the meaning of errno.
template <typename... Args>
Error SystemError(fmt::format_string<Args...> format, Args&&... args) {
  const int code = errno;
  return Error("{}: {}", fmt::format(format, std::forward<Args>(args)...),
               std::generic_category().message(code));
}

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_ERROR_H_
