// compiler-rt's stack depot, on the segment. With no lock and no
// thread, it has nothing to do at a fork.

#include <algorithm>

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/process.h"
#include "runtime/sanitizer/report_hooks.h"
#include "runtime/sanitizer/stack_trace.h"
#include "runtime/sanitizer/stacks.h"
#include "runtime/sanitizer/stock_stack_depot.h"

namespace origo {

uint32_t StackDepotPut(StackTrace stack)
    ORIGO_SYMBOL("_ZN11__sanitizer13StackDepotPutENS_10StackTraceE");
uint32_t StackDepotPut(StackTrace stack) {
  return Raw(StackIdOf(stack, stack.tag));
}

StackTrace StackDepotGet(uint32_t id)
    ORIGO_SYMBOL("_ZN11__sanitizer13StackDepotGetEj");
StackTrace StackDepotGet(uint32_t id) {
  const auto [addresses, tag] = GetStack(StackId{id});
  return {addresses.data(), static_cast<uint32_t>(addresses.size()), tag};
}

DepotStats StackDepotStats()
    ORIGO_SYMBOL("_ZN11__sanitizer18StackDepotGetStatsEv");
DepotStats StackDepotStats() {
  const Tables& tables = ProcessTables();
  return {tables.stacks.size(), tables.budget.held() - tables.origins.bytes()};
}

void BeforeFork() ORIGO_SYMBOL("_ZN11__sanitizer24StackDepotLockBeforeForkEv");
void BeforeFork() { FlushCacheCounts(); }

void AfterFork(bool child)
    ORIGO_SYMBOL("_ZN11__sanitizer25StackDepotUnlockAfterForkEb");
void AfterFork(bool /*child*/) {}

StackTrace Resolve(const StackTrace& stack) {
  if (!IsDeferred(stack)) return stack;
  return StackDepotGet(StackDepotPut(stack));
}

size_t ReferenceUnwind(const Site& site, std::span<uintptr_t> addresses) {
  BufferedStackTrace stack;
  StockUnwindStack(&stack, site.pc, reinterpret_cast<uintptr_t>(site.frame),
                   nullptr, /*fast=*/true, site.depth);
  std::ranges::copy(stack.addresses(), addresses.begin());
  return stack.size;
}

}  // namespace origo
