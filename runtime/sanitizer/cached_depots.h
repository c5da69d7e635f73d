// The depots as hot paths see them: through this thread's L1 and the L2.

#ifndef ORIGO_RUNTIME_SANITIZER_CACHED_DEPOTS_H_
#define ORIGO_RUNTIME_SANITIZER_CACHED_DEPOTS_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/cache/cache.h"
#include "runtime/depot/origin_depot.h"
#include "runtime/sanitizer/calling_context.h"
#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/modules.h"
#include "runtime/sanitizer/process.h"
#include "runtime/sanitizer/stacks.h"

namespace origo {

// A stack that has not been unwound: `pc`, then the return addresses from
// `frame` outwards. It is valid while that frame's function runs.
struct Site {
  uintptr_t pc;
  const FrameRecord* frame;
  uint8_t depth;  // From 2 to kContextWindow.
  uint8_t tag;
};

namespace internal {

extern ORIGO_THREAD_LOCAL TwoLevelCache<4096> stack_l1;
extern ORIGO_THREAD_LOCAL TwoLevelCache<1024> edge_l1;

inline constexpr uint64_t kPlaceMultiplier = 0xd1342543de82ef95;

// How many return addresses the stack holds: `pc` may be the first of them.
inline size_t CallersIn(const Site& site) {
  return site.depth - (site.pc != site.frame->return_address ? 1 : 0);
}

inline uint64_t KeyOf(const Site& site, uint64_t place, uint64_t callers) {
  const uint64_t shape = uint64_t{site.depth} << 8 | site.tag;
  // Two products side by side take less time than one of a sum.
  return callers * kGoldenRatio + (place + (shape << 48)) * kPlaceMultiplier;
}

StackId FindStack(uintptr_t pc, const FrameRecord* frame, uint8_t depth,
                  uint8_t tag);
EdgeId FindEdge(Edge edge);

}  // namespace internal

// As PutStack, but without unwinding if the context is in a cache.
[[gnu::always_inline]] inline StackId StackAt(const Site& site) {
  // For code outside the executable this is the wrong bias, and so a miss.
  const uint64_t bias = internal::executable.bias;
  if (RingEndsAtCallerOf(site.frame, bias) && !process_settings.verify)
      [[likely]] {
    const uint64_t callers = (HashOfRing(internal::CallersIn(site) - 1) +
                              site.frame->return_address + bias) *
                             kContextMultiplier;
    const uint64_t key = internal::KeyOf(site, site.pc + bias, callers);
    if (const uint32_t id = internal::stack_l1.FindInL1(key)) [[likely]] {
      return StackId{id};
    }
  }
  return internal::FindStack(site.pc, site.frame, site.depth, site.tag);
}

// EdgeId::kNone if the depot is full.
inline EdgeId EdgeFor(Edge edge) {
  const uint32_t id = internal::edge_l1.FindInL1(HashOf(edge));
  return id != Cache::kMiss ? EdgeId{id} : internal::FindEdge(edge);
}

// Moves this thread's hits and misses to the segment's counters.
void FlushCacheCounts();

// Defined by the tool: its own unwinder's answer, which verify mode compares.
size_t ReferenceUnwind(const Site& site, std::span<uintptr_t> addresses);

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_CACHED_DEPOTS_H_
