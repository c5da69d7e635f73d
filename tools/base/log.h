// Messages for people, on standard error, through spdlog.

#ifndef ORIGO_TOOLS_BASE_LOG_H_
#define ORIGO_TOOLS_BASE_LOG_H_

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace origo {

enum class Severity { kDetail, kInfo, kWarning, kError };

// Details are shown only if `verbose`.
void StartLogging(bool verbose);

// Control characters in `message` are escaped.
void LogText(Severity severity, std::string_view message);

// Draws `lines` in place of the last ones, and keeps them below later messages.
// They are written as they are, and must fit the terminal.
void ShowBelowLog(std::vector<std::string> lines);
// Leaves those lines where they are, as if they were messages.
void KeepBelowLog();

template <typename... Args>
void Log(Severity severity, fmt::format_string<Args...> format,
         Args&&... args) {
  LogText(severity, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_LOG_H_
