// Linked into a stock MemorySanitizer program, records what its depots gain, in
// two files of the current folder. Numbers are little-endian.
//
//   stacks.bin  For each new stack, 64-bit words: its size plus 256 times its
//               tag, then its frames, innermost first.
//   edges.bin   For each new origin edge, 32-bit words: here, then previous.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>

#include "bench/depot/stock.h"
#include "runtime/depot/packed_block.h"

namespace origo {
namespace {

// Plain system calls, because this runs inside the sanitizer.
template <const char* kPath>
void Record(const void* bytes, size_t size) {
  static int64_t descriptor = -1;
  if (descriptor < 0) {
    descriptor = syscall(SYS_open, kPath, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  }
  if (syscall(SYS_write, descriptor, bytes, size) < 0) __builtin_trap();
}

constexpr char kStacks[] = "stacks.bin";
constexpr char kEdges[] = "edges.bin";

}  // namespace

decltype(StockStore) RealStore asm("__real_" ORIGO_STOCK_STORE);
decltype(StockStore) WrapStore asm("__wrap_" ORIGO_STOCK_STORE);
decltype(StockPutEdge) RealPutEdge asm("__real_" ORIGO_STOCK_PUT_EDGE);
decltype(StockPutEdge) WrapPutEdge asm("__wrap_" ORIGO_STOCK_PUT_EDGE);

uint32_t WrapStore(void* store, const StockTrace& trace, uint64_t* completed) {
  const TraceHead head{static_cast<uint8_t>(trace.size),
                       static_cast<uint8_t>(trace.tag)};
  const uint64_t word = head.word();
  Record<kStacks>(&word, sizeof(word));
  Record<kStacks>(trace.frames, head.size * sizeof(Frame));
  return RealStore(store, trace, completed);
}

bool WrapPutEdge(void* depot, uint32_t here, uint32_t previous, uint32_t* id) {
  const bool is_new = RealPutEdge(depot, here, previous, id);
  const std::array<uint32_t, 2> edge = {here, previous};
  if (is_new) Record<kEdges>(edge.data(), sizeof(edge));
  return is_new;
}

}  // namespace origo
