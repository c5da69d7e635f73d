// Messages for people, on standard error, through spdlog.

#ifndef ORIGO_TOOLS_BASE_LOG_H_
#define ORIGO_TOOLS_BASE_LOG_H_

#include <fmt/core.h>

#include <string_view>
#include <utility>

namespace origo {

enum class Severity { kDetail, kInfo, kWarning, kError };

// Details are shown only if `verbose`.
void StartLogging(bool verbose);

// Control characters in `message` are escaped.
void LogText(Severity severity, std::string_view message);

template <typename... Args>
void Log(Severity severity, fmt::format_string<Args...> format,
         Args&&... args) {
  LogText(severity, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_LOG_H_
