#ifndef ORIGO_TOOLS_TERMINAL_STORY_PRINTER_H_
#define ORIGO_TOOLS_TERMINAL_STORY_PRINTER_H_

#include <vector>

#include "tools/report/reproduce.h"
#include "tools/report/story.h"

namespace origo {

// Writes the steps, the notes, the input and the recipes to standard output.
void PrintStory(const StoredRecord& record, const Story& story,
                const std::vector<Recipe>& recipes);

}  // namespace origo

#endif  // ORIGO_TOOLS_TERMINAL_STORY_PRINTER_H_
