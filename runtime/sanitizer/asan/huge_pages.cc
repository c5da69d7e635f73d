#include "runtime/sanitizer/asan/huge_pages.h"

#include <sys/mman.h>
#include <sys/single_threaded.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "runtime/sanitizer/asan/stock.h"
#include "runtime/sanitizer/process.h"
#include "runtime/sanitizer/size_classes.h"

namespace origo::asan {

// Returns the address, or zero.
ORIGO_WRAP("_ZN11__sanitizer20ReservedAddressRange3MapEmmPKc", uintptr_t, Map,
           void* range, uintptr_t address, size_t size, const char* name);

namespace {

constexpr uintptr_t kHugePageBytes = 2 << 20;
constexpr uintptr_t kBytesBeforeHugePages = 4 << 20;

// One size class's blocks. The allocator maps them from the start upwards.
struct Region {
  uintptr_t start;
  uintptr_t end;
  uintptr_t mapped_end;  // At or beyond `end`.
};

std::array<Region, 2 * kSizeClasses> regions;
bool wanted = false;

}  // namespace

void ChoosePagesFor(size_t block_bytes) { wanted = block_bytes <= kPageBytes; }

uintptr_t Map(void* range, uintptr_t address, size_t size, const char* name) {
  const auto region = std::ranges::find_if(regions, [&](const Region& each) {
    return each.end == address || each.end == 0;
  });
  if (__libc_single_threaded == 0 || !process_settings.IsQuick() ||
      region == regions.end() || name == nullptr ||
      !std::string_view(name).ends_with("region data")) {
    return StockMap(range, address, size, name);
  }
  if (region->end == 0) *region = {address, address, address};
  const uintptr_t from = region->mapped_end;
  uintptr_t to = address + size;
  if (to > from) {
    const bool huge = wanted && to - region->start > kBytesBeforeHugePages;
    if (huge) to = (to + kHugePageBytes - 1) & ~(kHugePageBytes - 1);
    if (StockMap(range, from, to - from, name) == 0) return 0;
    if (huge) {
      madvise(reinterpret_cast<void*>(from), to - from, MADV_HUGEPAGE);
      PoisonShadow(reinterpret_cast<void*>(from), to - from, kHeapRedzone);
    }
    region->mapped_end = to;
  }
  region->end = address + size;
  return address;
}

}  // namespace origo::asan
