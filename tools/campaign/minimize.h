#ifndef ORIGO_TOOLS_CAMPAIGN_MINIMIZE_H_
#define ORIGO_TOOLS_CAMPAIGN_MINIMIZE_H_

#include <cstddef>
#include <cstdint>
#include <functional>

#include "tools/findings/sighting.h"
#include "tools/findings/symbolizer.h"
#include "tools/target/target.h"

namespace origo {

// The record of the shortest input that could be cut from `record`'s and still
// replays to the same finding. Ends early at the target's time limit. Throws an
// Error if the input no longer shows the finding.
Record Minimize(
    const Target& target, Symbolizer& symbolizer, const Record& record,
    const std::function<void(uint64_t tries, size_t bytes)>& on_progress);

}  // namespace origo

#endif  // ORIGO_TOOLS_CAMPAIGN_MINIMIZE_H_
