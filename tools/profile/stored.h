// Profiles in the state folder; docs/profiles.md describes them.

#ifndef ORIGO_TOOLS_PROFILE_STORED_H_
#define ORIGO_TOOLS_PROFILE_STORED_H_

#include <optional>
#include <string>

#include "tools/base/json.h"
#include "tools/state/state.h"

namespace origo {

void StoreProfile(const State& state, const std::string& target,
                  const Json& profile);

// The newest one of `kind`. A file that is not JSON is skipped, with a warning.
std::optional<Json> NewestProfile(const State& state, const std::string& target,
                                  const std::string& kind);

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_STORED_H_
