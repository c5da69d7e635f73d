// A finding told in the order in which it happened, for the terminal and the
// page alike.

#ifndef ORIGO_TOOLS_REPORT_STORY_H_
#define ORIGO_TOOLS_REPORT_STORY_H_

#include <cstddef>
#include <string>
#include <vector>

#include "tools/report/sources.h"
#include "tools/state/finding_store.h"

namespace origo {

struct Step {
  std::string heading;  // Such as "Copied here".
  Stack stack;          // Cut if it is very deep.
  size_t omitted_frames = 0;
  Excerpt excerpt;     // Around the innermost frame.
  std::string remark;  // Why the excerpt is missing, or may mislead.
};

struct Story {
  std::vector<Step> steps;
  // The sanitizer's own description, its notes, and what else was seen.
  std::vector<std::string> notes;
};

Story StoryOf(const Finding& finding, Sources& sources);

// Lines of offset, hexadecimal and text, for `width` bytes each.
std::vector<std::string> HexDump(std::string_view bytes, size_t width);

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_STORY_H_
