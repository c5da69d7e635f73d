// Stacks of this process's addresses, into and out of the shared depot.

#ifndef ORIGO_RUNTIME_SANITIZER_STACKS_H_
#define ORIGO_RUNTIME_SANITIZER_STACKS_H_

#include <cstdint>
#include <span>

#include "runtime/segment/ids.h"

namespace origo {

// Keeps the innermost kMaxFrames. StackDepot::kUnknown if the depot is full.
StackId PutStack(std::span<const uintptr_t> addresses, uint8_t tag);

struct LoadedStack {
  std::span<const uintptr_t> addresses;
  uint8_t tag;
};

// Empty if `id` names no stack. Valid until many more have been loaded.
LoadedStack GetStack(StackId id);

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_STACKS_H_
