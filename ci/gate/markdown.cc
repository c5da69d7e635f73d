#include "ci/gate/formats.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/text.h"

namespace origo {
namespace {

// Reports are left out past this size, so that the text fits in a comment.
constexpr size_t kRoomForReports = 40'000;

// More backticks than `text` has in a row.
std::string Fence(std::string_view text, size_t least) {
  size_t run = 0;
  for (const char each : text) {
    run = each == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

std::string Span(std::string_view raw) {
  std::string text = Printable(raw);
  std::ranges::replace(text, '\n', ' ');
  const std::string fence = Fence(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "",
                     text);
}

std::string Block(std::string_view language, std::string_view raw) {
  std::string text = Printable(raw);
  if (!text.ends_with('\n')) text += '\n';
  return fmt::format("{0}{1}\n{2}{0}\n", Fence(text, 3), language, text);
}

}  // namespace

std::string MarkdownText(const Verdict& verdict, const Repository& repository) {
  std::string list;
  std::string stories;
  for (const Result& result : ResultsOf(verdict)) {
    list += fmt::format("- **{}** {} {}{}{}\n", NameOf(result.standing),
                        Span(result.id), Span(Heading(result, repository)),
                        result.note.empty() ? "" : " ", result.note);
    if (!result.fails) continue;
    stories += fmt::format("\n### {}\n", Span(result.title));
    if (!result.details.empty()) {
      stories += stories.size() + result.details.size() < kRoomForReports
                     ? "\n" + Block("text", result.details)
                     : "\nThere is no room for the report here.\n";
    }
    stories += "\nTo reproduce:\n\n" + Block("sh", result.command);
  }
  for (const std::string& note : verdict.notes) {
    list += fmt::format("- {}\n", Span(note));
  }
  if (!verdict.update_command.empty()) {
    stories += fmt::format("\n{}\n\n{}", UpdateAdvice(verdict),
                           Block("sh", verdict.update_command));
  }
  return fmt::format("## {}\n\nExecutions of {}: {}\n{}{}{}",
                     verdict.Headline(), Span(verdict.target),
                     verdict.executions, list.empty() ? "" : "\n", list,
                     stories);
}

}  // namespace origo
