// The installed compiler-rt's own stack store and origin depot. They are member
// functions there, so the object comes first.

#ifndef ORIGO_BENCH_DEPOT_STOCK_H_
#define ORIGO_BENCH_DEPOT_STOCK_H_

#include <cstdint>

#include "runtime/segment/ids.h"

#define ORIGO_STOCK_STORE \
  "_ZN11__sanitizer10StackStore5StoreERKNS_10StackTraceEPm"
#define ORIGO_STOCK_PUT_EDGE "_ZN11__sanitizer18ChainedOriginDepot3PutEjjPj"

namespace origo {

struct StockTrace {
  const Frame* frames;
  uint32_t size;
  uint32_t tag;
};

enum class StockCodec : uint8_t { kDelta = 1, kLzw };

// This many zero bytes are more than enough for an empty store.
inline constexpr uint64_t kStockStoreBytes = 1 << 20;

uint32_t StockStore(void* store, const StockTrace& trace,
                    uint64_t* completed) asm(ORIGO_STOCK_STORE);

// Returns the bytes freed.
uint64_t StockPack(void* store, StockCodec codec) asm(
    "_ZN11__sanitizer10StackStore4PackENS0_11CompressionE");

bool StockPutEdge(void* depot, uint32_t here, uint32_t previous,
                  uint32_t* id) asm(ORIGO_STOCK_PUT_EDGE);

}  // namespace origo

#endif  // ORIGO_BENCH_DEPOT_STOCK_H_
