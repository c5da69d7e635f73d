#include <fmt/core.h>

#include "tools/base/text.h"
#include "tools/origo/commands.h"
#include "tools/report/page.h"
#include "tools/state/record_json.h"

namespace origo {

ExitCode ReportCommand(const Arguments& arguments, Json& summary) {
  const State state = State::Open(arguments.state);
  Sources sources(arguments.sources);
  WriteFile(arguments.output, ReportPage(state, sources));
  summary["report"] = fs::absolute(arguments.output).string();
  fmt::print("Wrote {}\n", Printable(arguments.output.string()));
  return ExitCode::kClean;
}

}  // namespace origo
