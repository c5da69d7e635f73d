// libFuzzer's corpus and mutator start as 23 MB, mostly zeros, and twice that
// of shadow and origins. Every fork would copy their page tables, and every
// exit free them.

#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <initializer_list>
#include <span>

#include "runtime/sanitizer/process.h"
#include "runtime/worker/engine.h"

namespace origo {

ORIGO_WRAP(
    "_ZN6fuzzer6FuzzerC1EPFiPKhmERNS_11InputCorpusERNS_"
    "18MutationDispatcherERKNS_14FuzzingOptionsE",
    void, MakeFuzzer, Fuzzer* fuzzer, void* target, void* corpus, void* mutator,
    const void* options);

namespace {

bool IsZeroPage(uintptr_t page) {
  uint64_t any = 0;
  for (const uint64_t word : std::span(reinterpret_cast<const uint64_t*>(page),
                                       kPageBytes / sizeof(uint64_t))) {
    any |= word;
  }
  return any == 0;
}

// They read as zeros afterwards too.
void ReleaseZeroPages(void* memory, size_t size) {
  const auto start = reinterpret_cast<uintptr_t>(memory);
  const uintptr_t end = (start + size) & ~(kPageBytes - 1);
  for (uintptr_t page = (start | (kPageBytes - 1)) + 1; page < end;
       page += kPageBytes) {
    const uintptr_t first = page;
    while (page < end && IsZeroPage(page)) page += kPageBytes;
    madvise(reinterpret_cast<void*>(first), page - first, MADV_DONTNEED);
  }
}

}  // namespace

void MakeFuzzer(Fuzzer* fuzzer, void* target, void* corpus, void* mutator,
                const void* options) {
  if (process_settings.supervised && !process_settings.print_reports) {
    for (void* object : {corpus, mutator}) {
      const size_t size = malloc_usable_size(object);
      if (__msan_unpoison != nullptr) __msan_unpoison(object, size);
      ReleaseZeroPages(object, size);
    }
  }
  StockMakeFuzzer(fuzzer, target, corpus, mutator, options);
}

}  // namespace origo
