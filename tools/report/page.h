// The HTML report: one file that holds its style, its scripts and its data.

#ifndef ORIGO_TOOLS_REPORT_PAGE_H_
#define ORIGO_TOOLS_REPORT_PAGE_H_

#include <string>

#include "tools/report/sources.h"
#include "tools/state/state.h"

namespace origo {

std::string ReportPage(const State& state, Sources& sources);

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_PAGE_H_
