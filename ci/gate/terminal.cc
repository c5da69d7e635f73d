#include "ci/gate/formats.h"

#include <fmt/core.h>

#include "tools/base/text.h"

namespace origo {

std::string TerminalText(const Verdict& verdict, const Repository& repository) {
  std::string stories;
  std::string list;
  for (const Result& result : ResultsOf(verdict)) {
    const std::string line =
        fmt::format("{:5}  {}  {}\n", NameOf(result.standing), result.id,
                    Heading(result, repository));
    list += line;
    if (result.fails) {
      stories += fmt::format("{}\n{}\n", line, Explanation(result));
    } else if (!result.note.empty()) {
      list += fmt::format("       {}\n", result.note);
    }
  }
  for (const std::string& note : verdict.notes) list += note + "\n";
  if (!verdict.update_command.empty()) {
    list += fmt::format("{}\n  {}\n", UpdateAdvice(verdict),
                        verdict.update_command);
  }
  return Printable(stories + list + verdict.Headline() + "\n");
}

}  // namespace origo
