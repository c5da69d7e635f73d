#include <fmt/core.h>

#include <array>
#include <utility>

#include "ci/gate/formats.h"
#include "ci/gate/gate.h"
#include "tools/base/error.h"
#include "tools/base/json.h"
#include "tools/origo/commands.h"

namespace origo {
namespace {

auto VerdictFiles(const GateOptions& gate) {
  return std::array{std::pair(gate.sarif, &SarifText),
                    std::pair(gate.junit, &JunitText),
                    std::pair(gate.markdown, &MarkdownText)};
}

}  // namespace

void DiscardVerdict(const Arguments& arguments) {
  for (const auto& [path, format] : VerdictFiles(arguments.gate)) {
    std::error_code ignored;
    if (!path || !fs::is_regular_file(*path, ignored)) continue;
    // A link may be /dev/stdout.
    if (!fs::is_symlink(*path, ignored)) {
      fs::remove(*path, ignored);
    } else if (path->parent_path() != "/dev") {
      fs::resize_file(*path, 0, ignored);
    }
  }
}

ExitCode GateCommand(const Arguments& arguments, Json& summary) {
  DiscardVerdict(arguments);
  if (!arguments.gate.baseline && !arguments.gate.base) {
    throw Error("a gate needs --baseline DIR or --base OLD_TARGET");
  }
  const Repository repository(arguments.gate.source_root);
  const Verdict verdict = RunGate(arguments, arguments.gate, summary);

  fmt::print("{}", TerminalText(verdict, repository));
  for (const auto& [path, format] : VerdictFiles(arguments.gate)) {
    if (path) WriteFile(*path, format(verdict, repository));
  }
  return verdict.Passes() ? ExitCode::kClean : ExitCode::kFinding;
}

}  // namespace origo
