#include "tools/terminal/story_printer.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "tools/terminal/terminal.h"

namespace origo {
namespace {

constexpr size_t kMaxCallers = 5;
constexpr size_t kShownInputBytes = 256;
constexpr size_t kWideDumpColumns = 74;

class Printer {
 public:
  void Heading(std::string_view text, Style style = Style::kBold) const {
    fmt::print("\n{}\n", terminal_.Paint(style, text));
  }

  void Line(std::string_view text, Style style = Style::kPlain) const {
    fmt::print("   {}\n", terminal_.Paint(style, text));
  }

  void PrintStep(size_t number, const Step& step, bool is_last) const {
    Heading(fmt::format("{}. {}", number, step.heading));
    if (!step.stack.empty()) {
      Line(Frame(step.stack.front()), Style::kCyan);
      PrintExcerpt(step.excerpt, step.stack.front().line,
                   is_last ? Style::kRed : Style::kYellow);
    }
    if (!step.remark.empty()) Line(step.remark, Style::kYellow);
    const size_t shown = std::min(step.stack.size(), 1 + kMaxCallers);
    for (size_t i = 1; i < shown; ++i)
      Line("called by " + Frame(step.stack[i]), Style::kFaint);
    if (const size_t more = step.stack.size() - shown + step.omitted_frames) {
      Line(fmt::format("and {} more, in the sanitizer's report", more),
           Style::kFaint);
    }
  }

  void PrintInput(const StoredRecord& record) const {
    const size_t size = record.input.size();
    Heading(fmt::format("Input, {} byte{}", size, size == 1 ? "" : "s"));
    const size_t width = terminal_.Columns() < kWideDumpColumns ? 8 : 16;
    for (const std::string& line :
         HexDump(record.input.substr(0, kShownInputBytes), width))
      Line(line);
    if (size > kShownInputBytes) {
      Line(fmt::format("and {} more; origo minimize may shrink it",
                       size - kShownInputBytes),
           Style::kFaint);
    }
    Line(record.input_path.string(), Style::kFaint);
  }

 private:
  std::string Frame(const SourceFrame& frame) const {
    std::string place = frame.Place();
    if (place.starts_with(here_)) place.erase(0, here_.size());
    return fmt::format("{} at {}", frame.function, place);
  }

  void PrintExcerpt(const Excerpt& excerpt, uint32_t marked,
                    Style style) const {
    const size_t digits =
        std::to_string(excerpt.first_line + excerpt.lines.size()).size();
    uint32_t number = excerpt.first_line;
    for (const std::string& line : excerpt.lines) {
      Line(fmt::format("{} {:{}} |{}{}", number == marked ? '>' : ' ', number,
                       digits, line.empty() ? "" : " ", line),
           number == marked ? style : Style::kPlain);
      ++number;
    }
  }

  Terminal terminal_{STDOUT_FILENO};
  std::string here_ = fs::current_path() / "";
};

}  // namespace

void PrintStory(const StoredRecord& record, const Story& story,
                const std::vector<Recipe>& recipes) {
  const Printer printer;
  for (size_t i = 0; i < story.steps.size(); ++i) {
    printer.PrintStep(i + 1, story.steps[i], i + 1 == story.steps.size());
  }
  if (!story.notes.empty()) printer.Heading("Notes");
  for (const std::string& note : story.notes) printer.Line(note);
  printer.PrintInput(record);
  for (const Recipe& recipe : recipes) {
    printer.Heading(recipe.purpose);
    printer.Line(recipe.command);
  }
  printer.Heading("The sanitizer's report");
  printer.Line(record.report_path.string(), Style::kFaint);
}

}  // namespace origo
