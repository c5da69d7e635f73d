#include "tools/base/log.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <mutex>

#include "tools/base/files.h"
#include "tools/base/text.h"

namespace origo {
namespace {

std::mutex screen_mutex;
// The cursor rests at their start, where it stays if the window is resized.
std::vector<std::string> lines_below;

// One write, so that the screen does not flicker.
void Replace(std::vector<std::string> lines) {
  // Not from the first column: tmux keeps a copy of a screen that is cleared.
  std::string text = lines_below.empty() ? "" : "\r \x1b[J\r";
  for (const std::string& line : lines) text += line + "\n";
  if (!lines.empty()) text += fmt::format("\x1b[{}A", lines.size());
  WriteAll(STDERR_FILENO, text);
  lines_below = std::move(lines);
}

void Write(Severity severity, const std::string& text) {
  switch (severity) {
    case Severity::kDetail:
      return spdlog::debug("{}", text);
    case Severity::kInfo:
      return spdlog::info("{}", text);
    case Severity::kWarning:
      return spdlog::warn("warning: {}", text);
    case Severity::kError:
      return spdlog::error("error: {}", text);
  }
}

}  // namespace

void StartLogging(bool verbose) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("origo"));
  spdlog::set_pattern("origo: %v");
  spdlog::set_level(verbose ? spdlog::level::debug : spdlog::level::info);
}

void LogText(Severity severity, std::string_view message) {
  const std::lock_guard lock(screen_mutex);
  std::vector<std::string> lines = lines_below;
  Replace({});
  Write(severity, Printable(message));
  Replace(std::move(lines));
}

void ShowBelowLog(std::vector<std::string> lines) {
  const std::lock_guard lock(screen_mutex);
  Replace(std::move(lines));
}

void KeepBelowLog() {
  const std::lock_guard lock(screen_mutex);
  WriteAll(STDERR_FILENO, std::string(lines_below.size(), '\n'));
  lines_below.clear();
}

}  // namespace origo
