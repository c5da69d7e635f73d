// The calling context of a thread, as the pass and the runtime both see it.
// docs/architecture.md explains why it can be trusted.
//
// The context is a ring with one entry for each frame that the frame-pointer
// unwinder would find. With `place` for a return address plus the bias of its
// module, which is the same in every process:
//
//   entry.hash = (parent.hash + place) * kContextMultiplier
//   entry.tag  = frame pointer + bias, or 0 if no running function owns it
//
// The hash of the last N frames follows from two entries. An instrumented
// function extends the ring only if the top entry's tag is its caller's;
// otherwise it calls kResyncFunction, which unwinds.

#ifndef ORIGO_RUNTIME_CACHE_CONTEXT_H_
#define ORIGO_RUNTIME_CACHE_CONTEXT_H_

#include <array>
#include <cstdint>

namespace origo {

// Fits the immediate operand of a multiplication.
inline constexpr uint64_t kContextMultiplier = 0x5bd1e9a3;
inline constexpr uint64_t kContextEntries = 4096;

struct ContextEntry {
  uint64_t hash;
  uint64_t tag;
};

// A position in the ring is the byte offset of an entry.
inline constexpr uint64_t kContextMask =
    (kContextEntries - 1) * sizeof(ContextEntry);

struct Context {
  std::array<ContextEntry, kContextEntries> ring;
  uint64_t top;
};

// thread_local Context. Rename it when its layout changes, so that an object
// file with the old one no longer links.
inline constexpr char kContextVariable[] = "__origo_ring";
// uint64_t(frame pointer, bias): pushes an entry and returns its position.
inline constexpr char kResyncFunction[] = "__origo_context_resync";
// void(uint64_t* bias): sets the bias of the module that holds `bias`.
inline constexpr char kModuleInitFunction[] = "__origo_module_init";

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_CONTEXT_H_
