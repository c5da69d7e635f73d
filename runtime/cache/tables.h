// Everything in a segment, carved in the one order that all processes use.

#ifndef ORIGO_RUNTIME_CACHE_TABLES_H_
#define ORIGO_RUNTIME_CACHE_TABLES_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "runtime/cache/cache.h"
#include "runtime/depot/name_depot.h"
#include "runtime/depot/origin_depot.h"
#include "runtime/depot/stack_depot.h"
#include "runtime/segment/budget.h"
#include "runtime/segment/ledger.h"
#include "runtime/segment/segment.h"
#include "runtime/segment/slot.h"

namespace origo {

struct Tables {
  explicit Tables(Segment&& mapped)
      : segment(std::move(mapped)),
        budget(segment),
        slots(segment),
        names(segment),
        stacks(segment),
        origins(segment),
        stack_cache(CarveCache(16, 8 << 20)),
        edge_cache(CarveCache(16, 2 << 20)),
        known_reads(CarveCache(32, 1 << 20)),
        ledgers(segment.Carve<Ledger>(segment.geometry().ledgers)) {}

  Segment segment;
  Budget budget;
  Slots slots;
  NameDepot names;
  StackDepot stacks;
  OriginDepot origins;
  Cache stack_cache;          // From a calling context to its StackId.
  Cache edge_cache;           // From an Edge to its EdgeId.
  Cache known_reads;          // How often an uninitialised read was seen.
  std::span<Ledger> ledgers;  // By slot.

 private:
  Cache CarveCache(uint64_t share_divisor, uint64_t max_bytes) {
    const uint64_t bytes = std::min(
        segment.geometry().depot_limit_bytes / share_divisor, max_bytes);
    return Cache(segment.Carve<CacheSlot>(std::bit_floor(
        std::max<uint64_t>(bytes / sizeof(CacheSlot), Cache::kSlotsPerLine))));
  }
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_CACHE_TABLES_H_
