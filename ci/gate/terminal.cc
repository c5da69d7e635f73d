#include "ci/gate/formats.h"

#include <fmt/core.h>

#include "tools/base/text.h"

namespace origo {

std::string Heading(const Result& result, const Repository& repository) {
  const Stack& use = result.sighting.use;
  const std::string place = use.empty() ? "" : repository.PlaceOf(use[0]);
  return place.empty() ? result.title
                       : fmt::format("{} ({})", result.title, place);
}

std::string Explanation(const Result& result) {
  std::string text = result.details;
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  if (!result.note.empty()) text += result.note + "\n";
  if (!result.command.empty())
    text += fmt::format("To reproduce:\n  {}\n", result.command);
  return text;
}

std::string UpdateAdvice(const Verdict& verdict) {
  return verdict.Passes() ? "To drop what is fixed from the baseline:"
                          : "To accept this into the baseline:";
}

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
