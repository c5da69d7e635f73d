#ifndef ORIGO_RUNTIME_SANITIZER_STOCK_STACK_DEPOT_H_
#define ORIGO_RUNTIME_SANITIZER_STOCK_STACK_DEPOT_H_

#include <cstdint>

namespace origo {

// __sanitizer::StackDepotStats
struct DepotStats {
  uint64_t ids;
  uint64_t bytes;
};

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_STOCK_STACK_DEPOT_H_
