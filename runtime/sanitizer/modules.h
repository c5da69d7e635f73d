// Translates between this process's addresses and the segment's Frames.

#ifndef ORIGO_RUNTIME_SANITIZER_MODULES_H_
#define ORIGO_RUNTIME_SANITIZER_MODULES_H_

#include <cstdint>

#include "runtime/segment/ids.h"

namespace origo {

struct Module {
  bool Holds(uintptr_t address) const { return address - start < size; }

  uintptr_t start;
  uintptr_t size;  // Zero once it is unloaded.
  uintptr_t base;  // What the loader added to the addresses in its file.
  // Added to an address, gives a number that is the same in every process.
  uint64_t bias;
  ModuleId id;
};

namespace internal {
extern Module executable;
const Module& FindModule(uintptr_t address);
}  // namespace internal

// An address outside every module gets one with no ID, base or bias.
inline const Module& ModuleAt(uintptr_t address) {
  if (internal::executable.Holds(address)) [[likely]] {
    return internal::executable;
  }
  return internal::FindModule(address);
}

inline Frame FrameAt(uintptr_t address) {
  const Module& module = ModuleAt(address);
  return MakeFrame(module.id, address - module.base);
}

// Where `frame` is, or last was, in this process. If its module was never here,
// an address at which no code can be.
uintptr_t AddressOf(Frame frame);

// Puts the path of every module of this process in the segment.
void NameLoadedModules();

// Call after a library may have been unloaded.
void ForgetUnloadedModules();

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_MODULES_H_
