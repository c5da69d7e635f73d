// Profiles in the state folder; docs/profiles.md describes them.

#ifndef ORIGO_TOOLS_PROFILE_STORED_H_
#define ORIGO_TOOLS_PROFILE_STORED_H_

#include <optional>
#include <string>

#include "tools/state/record_json.h"
#include "tools/state/state.h"

namespace origo {

// Returns the file's path.
fs::path StoreProfile(const State& state, const std::string& target,
                      const Json& profile);

// The newest one of `kind`. Files that are not JSON are passed over.
std::optional<Json> NewestProfile(const State& state, const std::string& target,
                                  const std::string& kind);

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_STORED_H_
