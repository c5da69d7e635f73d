#include "runtime/sanitizer/msan/hooks.h"

#include "runtime/sanitizer/msan/block_cache.h"
#include "runtime/sanitizer/msan/shadow.h"
#include "runtime/sanitizer/msan/stock.h"
#include "runtime/sanitizer/process.h"

extern "C" ORIGO_THREAD_LOCAL uint64_t __msan_param_tls[];

namespace origo::msan {

using MallocHook = void(const void* block, size_t size);
using FreeHook = void(const void* block);

ORIGO_WRAP("_ZN11__sanitizer14RunMallocHooksEPvm", void, RunMallocHooks,
           void* block, size_t size);
ORIGO_WRAP("_ZN11__sanitizer12RunFreeHooksEPv", int, RunFreeHooks, void* block);
ORIGO_WRAP("__sanitizer_install_malloc_and_free_hooks", ORIGO_EXPORT int,
           InstallHooks, MallocHook* on_malloc, FreeHook* on_free);

// A program may define these in place of the installed ones, which do nothing.
#define ORIGO_DECLARE_HOOK(symbol, Name)                  \
  __attribute__((weak)) void Name() ORIGO_SYMBOL(symbol); \
  void Stock##Name() ORIGO_STOCK(symbol)
ORIGO_DECLARE_HOOK("__sanitizer_malloc_hook", OnMalloc);
ORIGO_DECLARE_HOOK("__sanitizer_free_hook", OnFree);
ORIGO_DECLARE_HOOK("__sanitizer_ignore_free_hook", BeforeFree);

__attribute__((weak)) MallocHook FuzzerHook
    ORIGO_SYMBOL("_ZN6fuzzer10MallocHookEPVKvm");

bool hooks_listen = true;

namespace {

bool installed = false;

__attribute__((constructor(102))) void FindListeners() {
  hooks_listen = installed || process_settings.fill ||
                 &OnMalloc != &StockOnMalloc || &OnFree != &StockOnFree ||
                 &BeforeFree != &StockBeforeFree;
}

}  // namespace

int InstallHooks(MallocHook* on_malloc, FreeHook* on_free) {
  if (on_malloc != &FuzzerHook || !process_settings.shortcuts) {
    hooks_listen = installed = true;
  }
  return StockInstallHooks(on_malloc, on_free);
}

void TellHooksOfMalloc(void* block, size_t size) {
  __msan_param_tls[0] = __msan_param_tls[1] = 0;
  RunMallocHooks(block, size);
}

void TellHooksOfFree(void* block) {
  __msan_param_tls[0] = 0;
  StockRunFreeHooks(block);
}

void AnnounceIfHuge(size_t size) {
  if (process_settings.rss_limit_bytes != 0 &&
      size >= process_settings.rss_limit_bytes && size <= kMaxAllocationBytes) {
    StockRunMallocHooks(nullptr, size);
  }
}

void RunMallocHooks(void* block, size_t size) {
  if (process_settings.fill && size != 0 && *ShadowOf(block) != 0) {
    real_memset(block, process_settings.fill_byte, size);
  }
  StockRunMallocHooks(block, size);
}

// The hooks heard of a cached block when the program freed it.
int RunFreeHooks(void* block) {
  return block_cache.releasing ? 0 : StockRunFreeHooks(block);
}

}  // namespace origo::msan
