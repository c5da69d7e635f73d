// Function profiles as JSON; docs/profiles.md describes the file.

#ifndef ORIGO_TOOLS_PROFILE_FUNCTION_JSON_H_
#define ORIGO_TOOLS_PROFILE_FUNCTION_JSON_H_

#include <string>
#include <string_view>

#include "tools/profile/function_profile.h"

namespace origo {

enum class Naming { kSymbols, kGuids };

inline constexpr int kMaxInliningDepth = 1000;

std::string FunctionProfilesText(ProfileSet& set, Naming naming);

// Throws an Error that names `file` unless `text` is such a file.
ProfileSet ParseFunctionProfiles(std::string_view text,
                                 const std::string& file);

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_FUNCTION_JSON_H_
