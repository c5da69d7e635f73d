#include "runtime/sanitizer/stacks.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "runtime/depot/trace.h"
#include "runtime/sanitizer/modules.h"
#include "runtime/sanitizer/process.h"

namespace origo {

StackId PutStack(std::span<const uintptr_t> addresses, uint8_t tag) {
  std::array<Frame, kMaxFrames> frames;
  const size_t size = std::min(addresses.size(), kMaxFrames);
  std::ranges::transform(addresses.first(size), frames.begin(), FrameAt);
  if (const auto id = ProcessTables().stacks.Put({frames.data(), size}, tag)) {
    return *id;
  }
  WarnThatDepotIsFull();
  return StackDepot::kUnknown;
}

LoadedStack GetStack(StackId id) {
  // A report holds at most a few stacks at a time.
  static std::array<std::array<uintptr_t, kMaxFrames>, 64> buffers;
  static std::atomic<uint32_t> next;
  auto& buffer = buffers[next.fetch_add(1) % buffers.size()];
  Trace trace;
  if (!ProcessTables().stacks.Get(id, trace)) return {{buffer.data(), 0}, 0};
  std::ranges::transform(trace.frames(), buffer.begin(), AddressOf);
  return {{buffer.data(), trace.size}, trace.tag};
}

}  // namespace origo
