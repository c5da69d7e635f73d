// The parts of the JSON summary that several commands write.

#ifndef ORIGO_TOOLS_WORKBENCH_SUMMARY_H_
#define ORIGO_TOOLS_WORKBENCH_SUMMARY_H_

#include <string_view>

#include "tools/base/json.h"
#include "tools/campaign/statistics.h"
#include "tools/state/finding_store.h"

namespace origo {

void AddStatistics(Json& summary, const Statistics& statistics);

// An element of "findings". The status is "new", "known" or "fixed".
Json FindingSummary(const Finding& finding, std::string_view status);

}  // namespace origo

#endif  // ORIGO_TOOLS_WORKBENCH_SUMMARY_H_
