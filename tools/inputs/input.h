// One input, and how large it may be.

#ifndef ORIGO_TOOLS_INPUTS_INPUT_H_
#define ORIGO_TOOLS_INPUTS_INPUT_H_

#include <cstdint>
#include <string>

#include "tools/base/error.h"

namespace origo {

struct Input {
  std::string name;  // A path, or "archive.zip:entry".
  std::string bytes;
};

inline constexpr uint64_t kMaxInputBytes = uint64_t{1} << 30;

inline void CheckInputSize(const std::string& name, uint64_t size) {
  if (size > kMaxInputBytes) {
    throw Error("{} has {} bytes, and an input may have {} MiB; remove it",
                name, size, kMaxInputBytes >> 20);
  }
}

}  // namespace origo

#endif  // ORIGO_TOOLS_INPUTS_INPUT_H_
