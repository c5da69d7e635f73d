#include "ci/gate/formats.h"

#include <fmt/core.h>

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

}  // namespace origo
