#include "tools/base/log.h"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "tools/base/text.h"

namespace origo {

void StartLogging(bool verbose) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("origo"));
  spdlog::set_pattern("origo: %v");
  spdlog::set_level(verbose ? spdlog::level::debug : spdlog::level::info);
}

void LogText(Severity severity, std::string_view message) {
  const std::string text = Printable(message);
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

}  // namespace origo
