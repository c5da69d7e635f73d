// Function profiles for llvm-profdata and clang -fprofile-sample-use.

#ifndef ORIGO_TOOLS_PROFILE_SAMPLE_PROFILE_H_
#define ORIGO_TOOLS_PROFILE_SAMPLE_PROFILE_H_

#include <string>

#include "tools/profile/function_json.h"
#include "tools/profile/function_profile.h"

namespace origo {

// LLVM's text format with symbols; its extensible binary format with GUIDs.
std::string SampleProfile(ProfileSet& set, Naming naming);

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_SAMPLE_PROFILE_H_
