#include "runtime/sanitizer/msan/chain.h"

#include "runtime/depot/origin.h"
#include "runtime/sanitizer/msan/shadow.h"
#include "runtime/sanitizer/msan/state.h"
#include "runtime/sanitizer/stock_stack_depot.h"

namespace origo::msan {
namespace {

// The depth of the next link, or zero if there is to be none.
inline uint32_t NextDepth(OriginId previous) {
  const auto limit = static_cast<uint32_t>(flags.origin_history_size);
  const uint32_t depth = DepthOf(previous) + 1;
  if (this_thread.signal_depth != 0) return 0;
  if (limit == 0) return 1;
  return depth < limit ? depth : 0;
}

inline OriginId Link(OriginId previous, StackId here, uint32_t depth) {
  if (here == StackDepot::kUnknown) return previous;
  const EdgeId edge = EdgeFor({here, previous});
  return edge == EdgeId::kNone ? previous : ChainedOrigin(edge, depth);
}

// The answer depends on a count, so it cannot come from a cache.
OriginId LinkWithinLimit(OriginId previous, StackId here, uint32_t depth) {
  Tables& tables = ProcessTables();
  const auto limit =
      static_cast<uint32_t>(flags.origin_history_per_stack_limit);
  if (here == StackDepot::kUnknown || tables.stacks.UseCount(here) > limit) {
    return previous;
  }
  const auto edge = tables.origins.Put({here, previous});
  if (!edge) return previous;
  if (edge->is_new) tables.stacks.CountUse(here);
  return ChainedOrigin(edge->id, depth);
}

[[gnu::noinline]] OriginId ChainUnusually(OriginId previous,
                                          const FrameRecord* frame) {
  BufferedStackTrace stack;
  CaptureStoreStack(stack, frame->return_address, frame);
  return Chain(previous, &stack);
}

// For a store in the function that called `frame`'s.
[[gnu::always_inline]] inline OriginId ChainInCaller(OriginId previous,
                                                     const FrameRecord* frame) {
  if (!this_thread.usual) [[unlikely]] {
    return ChainUnusually(previous, frame);
  }
  const uint32_t depth = NextDepth(previous);
  if (depth == 0) return previous;
  return Link(previous, StackAt({frame->return_address, frame, kWindow, 0}),
              depth);
}

[[gnu::always_inline]] inline void StoreOrigin(void* memory, OriginId origin,
                                               const FrameRecord* frame) {
  *OriginAt(ShadowOf(memory)) =
      origin_level > 1 ? ChainInCaller(origin, frame) : origin;
}

}  // namespace

void CaptureStoreStack(BufferedStackTrace& stack, uintptr_t pc,
                       const FrameRecord* frame) {
  if (origin_level < 2 || initialized == 0) return;
  if (flags.store_context_size == 1) {
    stack.buffer[0] = pc;
    stack.size = 1;
    return;
  }
  UnwindStack(&stack, pc, Address(frame), nullptr, unwinds_fast,
              flags.store_context_size);
}

OriginId Chain(OriginId previous, const StackTrace* stack) {
  const uint32_t depth = NextDepth(previous);
  if (depth == 0 || stack->size == 0) return previous;
  const StackId here = StackIdOf(*stack, 0);
  return !this_thread.usual && LimitsEdgesPerStack()
             ? LinkWithinLimit(previous, here, depth)
             : Link(previous, here, depth);
}

// The rest of MemorySanitizer's chained-origin depot.

uint32_t GetEdge(uint32_t id, OriginId* previous)
    ORIGO_SYMBOL("_ZN6__msan21ChainedOriginDepotGetEjPj");
uint32_t GetEdge(uint32_t id, OriginId* previous) {
  const Edge edge = ProcessTables().origins.Get(EdgeId{id}).value_or(Edge{});
  *previous = edge.previous;
  return Raw(edge.here);
}

DepotStats EdgeStats() ORIGO_SYMBOL("_ZN6__msan26ChainedOriginDepotGetStatsEv");
DepotStats EdgeStats() {
  const OriginDepot& origins = ProcessTables().origins;
  return {origins.size(), origins.bytes()};
}

void LockEdges() ORIGO_SYMBOL("_ZN6__msan28ChainedOriginDepotBeforeForkEv");
void LockEdges() {}

void UnlockEdges(bool child)
    ORIGO_SYMBOL("_ZN6__msan27ChainedOriginDepotAfterForkEb");
void UnlockEdges(bool /*child*/) {}

extern "C" {

ORIGO_EXPORT OriginId __msan_chain_origin(OriginId previous) {
  return ChainInCaller(previous, ORIGO_THIS_FRAME());
}

// Very large functions call these in place of the one above.
#define ORIGO_DEFINE_STORE(Shadow, bytes)                             \
  ORIGO_EXPORT void __msan_maybe_store_origin_##bytes(                \
      Shadow shadow, void* memory, OriginId origin) {                 \
    if (shadow != 0) StoreOrigin(memory, origin, ORIGO_THIS_FRAME()); \
  }
ORIGO_DEFINE_STORE(uint8_t, 1)
ORIGO_DEFINE_STORE(uint16_t, 2)
ORIGO_DEFINE_STORE(uint32_t, 4)
ORIGO_DEFINE_STORE(uint64_t, 8)

}  // extern "C"

}  // namespace origo::msan
