#ifndef ORIGO_TOOLS_BASE_EXIT_CODE_H_
#define ORIGO_TOOLS_BASE_EXIT_CODE_H_

namespace origo {

enum class ExitCode { kClean = 0, kFinding = 1, kFailed = 2 };

}  // namespace origo

#endif  // ORIGO_TOOLS_BASE_EXIT_CODE_H_
