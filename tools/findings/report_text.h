#ifndef ORIGO_TOOLS_FINDINGS_REPORT_TEXT_H_
#define ORIGO_TOOLS_FINDINGS_REPORT_TEXT_H_

#include <string>
#include <vector>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/session.h"

namespace origo {

// Each with the sanitizer's report, symbolized; for a process that printed
// none, with one in the same words. `modules` are those that the process had
// loaded.
std::vector<Sighting> ReportedSightings(const Incident& incident,
                                        const std::string& sanitizer,
                                        const std::vector<std::string>& modules,
                                        Symbolizer& symbolizer);

}  // namespace origo

#endif  // ORIGO_TOOLS_FINDINGS_REPORT_TEXT_H_
