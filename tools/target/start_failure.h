#ifndef ORIGO_TOOLS_TARGET_START_FAILURE_H_
#define ORIGO_TOOLS_TARGET_START_FAILURE_H_

#include <optional>
#include <string>
#include <string_view>

#include "tools/base/files.h"

namespace origo {

// Such as "exited with 3" or "died of SIGSEGV".
std::string DescribeStatus(int status);

// Why a target did not come as far as its first input, and what to do, if its
// output shows a known cause. Without a wait status, it is still running.
std::string DescribeStartFailure(const fs::path& target,
                                 std::optional<int> status,
                                 std::string_view output);

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_START_FAILURE_H_
