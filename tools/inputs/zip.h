// Inputs in a zip archive.

#ifndef ORIGO_TOOLS_INPUTS_ZIP_H_
#define ORIGO_TOOLS_INPUTS_ZIP_H_

#include <cstdint>
#include <vector>

#include "tools/base/files.h"
#include "tools/inputs/input.h"

namespace origo {

inline constexpr uint64_t kMaxUnpackedBytes = uint64_t{4} << 30;
inline constexpr uint64_t kMaxArchiveEntries = 5'000'000;

// Appends the archive's files, in its own order. Throws an Error if it is
// damaged, and before unpacking anything if it is past a limit.
void ReadZip(const fs::path& path, std::vector<Input>& inputs);

}  // namespace origo

#endif  // ORIGO_TOOLS_INPUTS_ZIP_H_
