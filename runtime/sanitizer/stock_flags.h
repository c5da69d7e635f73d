// A sanitizer's options by name: their places differ between versions.

#ifndef ORIGO_RUNTIME_SANITIZER_STOCK_FLAGS_H_
#define ORIGO_RUNTIME_SANITIZER_STOCK_FLAGS_H_

#include <string_view>

namespace origo {

// Slow. Call it after the sanitizer has parsed its options.
const void* FindStockFlag(std::string_view name);

template <typename T>
T StockFlag(std::string_view name) {
  return *static_cast<const T*>(FindStockFlag(name));
}

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_STOCK_FLAGS_H_
