// The file that a profiled program writes when it exits by itself.

#ifndef ORIGO_TOOLS_PROFILE_RECORDED_H_
#define ORIGO_TOOLS_PROFILE_RECORDED_H_

#include "tools/base/files.h"
#include "tools/findings/symbolizer.h"
#include "tools/profile/heap_profile.h"

namespace origo {

bool IsRecordedProfile(const fs::path& path);

// Throws an Error if the file is damaged. Warns if its program is gone or
// newer.
void AddRecordedProfile(const fs::path& path, Symbolizer& symbolizer,
                        HeapProfile& profile);

}  // namespace origo

#endif  // ORIGO_TOOLS_PROFILE_RECORDED_H_
