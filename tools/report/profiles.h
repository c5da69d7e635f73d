// The stored profiles, as the page and LCOV need them.

#ifndef ORIGO_TOOLS_REPORT_PROFILES_H_
#define ORIGO_TOOLS_REPORT_PROFILES_H_

#include <string>

#include "tools/base/json.h"
#include "tools/report/sources.h"
#include "tools/state/state.h"

namespace origo {

// The newest "heap", "lines" and "cost" profiles, those that there are. One
// that is damaged is left out, with a warning.
Json ProfilesJson(const State& state, const std::string& target,
                  Sources& sources);

// One test for each target with a line profile. Throws an Error if none has.
std::string LcovText(const State& state);

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_PROFILES_H_
