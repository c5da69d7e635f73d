#ifndef ORIGO_TOOLS_FINDINGS_REPORT_TEXT_H_
#define ORIGO_TOOLS_FINDINGS_REPORT_TEXT_H_

#include <string>
#include <vector>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/segment_reader.h"

namespace origo {

// The sanitizer's report, symbolized. For a process that printed none, one in
// the same words. `modules` are those that the process had loaded.
std::string ReportText(const RawSighting& raw, const Sighting& sighting,
                       const std::vector<std::string>& modules,
                       Symbolizer& symbolizer);

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_REPORT_TEXT_H_
