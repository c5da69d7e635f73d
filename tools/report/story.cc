#include "tools/report/story.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <sstream>

namespace origo {
namespace {

constexpr size_t kMaxFrames = 24;

std::string OriginHeading(const Sighting& sighting) {
  const std::string& kind = sighting.origin_kind;
  if (!sighting.variable.empty()) {
    return fmt::format("Created here, as the {} variable '{}'", kind,
                       sighting.variable);
  }
  if (kind == "freed") return "Freed here";
  if (kind == "destroyed") return "Destroyed here";
  if (kind == "poisoned") return "Marked as uninitialised here";
  if (kind == "stack") return "Created here, on the stack";
  return sighting.IsRead() ? "Created here, on the heap" : "Allocated here";
}

std::string UseHeading(const Sighting& sighting) {
  const std::map<std::string, std::string> headings = {
      {"abort", "Aborted here"},
      {"assertion-failure", "The assertion failed here"},
      {"bad-free", "Freed here, though never allocated"},
      {"double-free", "Freed again here"},
      {"exit", "Exited here"},
      {"memory-leak", "Allocated here, and never freed"},
      {"out-of-memory", "Ran out of memory here"},
      {"stack-overflow", "Recursed here until the stack ran out"},
      {"timeout", "Still running here when time ran out"},
      {"uncaught-exception", "Thrown here, and never caught"}};
  const auto heading = headings.find(sighting.kind);
  if (heading != headings.end()) return heading->second;
  return sighting.IsRead() || !sighting.origin_kind.empty() ? "Used here"
                                                            : "Failed here";
}

// A timeout's line is left out of its stack, being chance. The report has it.
Stack UseWithLine(const Sighting& sighting) {
  Stack use = sighting.use;
  if (sighting.kind != "timeout" || use.empty() || use.front().file.empty())
    return use;
  const std::string place = " " + use.front().file + ":";
  const std::string& report = sighting.report;
  const size_t at = report.find(place, report.find(use.front().function));
  if (at != std::string::npos)
    use.front().line = std::strtoul(&report[at + place.size()], nullptr, 10);
  return use;
}

Step StepAt(std::string heading, const Stack& stack,
            fs::file_time_type recorded, Sources& sources) {
  Step step;
  step.heading = std::move(heading);
  step.stack.assign(stack.begin(),
                    stack.begin() + std::min(stack.size(), kMaxFrames));
  step.omitted_frames = stack.size() - step.stack.size();
  if (stack.empty()) return step;
  if (stack.front().file.empty()) {
    step.remark =
        "This code has no line table. Build it with origo-cc, and do not strip "
        "it.";
  } else if (const SourceFile* file = sources.Find(stack.front().file)) {
    step.excerpt = ExcerptOf(*file, stack.front().line);
    if (file->changed > recorded)
      step.remark =
          "The file is newer than the finding, so its lines may have moved.";
  } else {
    step.remark =
        "The source file is missing. --sources DIR says where to look.";
  }
  return step;
}

std::vector<Step> StepsOf(const StoredRecord& record, Sources& sources) {
  const Sighting& sighting = record.sighting;
  std::error_code ignored;
  const fs::file_time_type recorded =
      fs::last_write_time(record.report_path, ignored);
  std::vector<Step> steps;
  const auto add = [&](std::string heading, const Stack& stack) {
    steps.push_back(StepAt(std::move(heading), stack, recorded, sources));
  };
  if (!sighting.origin_kind.empty() && sighting.kind != "memory-leak") {
    add(OriginHeading(sighting), sighting.origin);
  }
  const std::vector<Stack>& copies = sighting.copies;
  for (auto copy = copies.rbegin(); copy != copies.rend();) {
    const auto next = std::find_if(
        copy, copies.rend(),
        [&](const Stack& later) { return PlaceOf(later) != PlaceOf(*copy); });
    add(next - copy == 1 ? "Copied here"
                         : fmt::format("Copied here, {} times", next - copy),
        *copy);
    copy = next;
  }
  if (!sighting.freed.empty()) add("Freed here", sighting.freed);
  add(UseHeading(sighting), UseWithLine(sighting));
  return steps;
}

// The lines of a report that say something that its stacks do not.
std::vector<std::string> NotesIn(const std::string& report) {
  std::vector<std::string> notes;
  std::istringstream text(report);
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("==")) line.erase(0, line.find("==", 2) + 2);
    line.erase(0, line.find_first_not_of(' '));
    const auto has = [&](const char* sign) {
      return line.find(sign) != std::string::npos;
    };
    if (std::ranges::any_of(
            std::array{"NOTE: ", "Hint: ", " of size ", " is located ",
                       "runtime error: ", "Uninitialized bytes in ",
                       "The signal is caused by ", " leak of ",
                       "ERROR: libFuzzer: "},
            has)) {
      notes.push_back(line);
    }
  }
  return notes;
}

}  // namespace

Story StoryOf(const Finding& finding, Sources& sources) {
  const StoredRecord& best = finding.best();
  Story story{StepsOf(best, sources), NotesIn(best.sighting.report)};
  if (!best.replayed) {
    story.notes.emplace_back(
        "It did not replay in a fresh process: it may depend on earlier "
        "inputs, on timing or on chance.");
  }
  for (const StoredRecord& site : finding.sites) {
    if (&site != &best) {
      const std::string origin = PlaceOf(site.sighting.origin);
      story.notes.push_back(fmt::format(
          "Also seen at {}{}{}, with the input {}", PlaceOf(site.sighting.use),
          origin.empty() ? "" : ", from ", origin, site.input_path.string()));
    }
    for (const Follower& follower : site.followers) {
      story.notes.push_back(fmt::format(
          "Then, {}: {} in {} at {}",
          follower.relation == "same-origin" ? "from the same origin"
                                             : "as a consequence",
          follower.kind, follower.function, follower.place));
    }
  }
  return story;
}

std::vector<std::string> HexDump(std::string_view bytes, size_t width) {
  std::vector<std::string> lines;
  for (size_t start = 0; start < bytes.size(); start += width) {
    std::string hex;
    std::string text;
    for (const unsigned char byte : bytes.substr(start, width)) {
      hex += fmt::format("{:02x} ", byte);
      text += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
    }
    lines.push_back(
        fmt::format("{:04x}  {:{}} {}", start, hex, 3 * width, text));
  }
  return lines;
}

}  // namespace origo
