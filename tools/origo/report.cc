#include "tools/base/error.h"
#include "tools/base/interrupt.h"
#include "tools/base/log.h"
#include "tools/origo/commands.h"
#include "tools/report/page.h"
#include "tools/report/profiles.h"

namespace origo {

ExitCode ReportCommand(const Arguments& arguments, Json& summary) {
  if (!arguments.output && !arguments.lcov)
    throw Error("a report needs --output FILE.html or --lcov FILE");
  const State state = State::Open(arguments.state);
  Sources sources(arguments.sources);
  const auto write = [&](const char* key, const fs::path& path,
                         const std::string& content) {
    if (Interrupted())
      throw Error("interrupted before {} was written", path.string());
    WriteFile(path, content);
    summary[key] = fs::absolute(path).string();
    Log(Severity::kInfo, "wrote {}", path.string());
  };
  if (arguments.output)
    write("report", *arguments.output, ReportPage(state, sources));
  if (arguments.lcov) write("lcov", *arguments.lcov, LcovText(state));
  return ExitCode::kClean;
}

}  // namespace origo
