#include <exception>

#include "tools/base/interrupt.h"
#include "tools/base/json.h"
#include "tools/base/log.h"
#include "tools/origo/commands.h"

namespace origo {

ExitCode Execute(Command& command, const Arguments& arguments) {
  StartLogging(arguments.verbose);
  CatchInterrupts();
  const auto attempt = [&](auto step) {
    try {
      return step();
    } catch (const std::exception& error) {
      LogText(Severity::kError, error.what());
      DiscardVerdict(arguments);
      return ExitCode::kFailed;
    }
  };
  Json summary = Json::object();
  const ExitCode code = attempt([&] { return command(arguments, summary); });
  return attempt([&] {
    if (arguments.json) WriteFile(*arguments.json, JsonText(summary));
    return code;
  });
}

}  // namespace origo
