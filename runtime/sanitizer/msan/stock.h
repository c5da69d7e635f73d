// The private parts of MemorySanitizer that Origo reads.

#ifndef ORIGO_RUNTIME_SANITIZER_MSAN_STOCK_H_
#define ORIGO_RUNTIME_SANITIZER_MSAN_STOCK_H_

#include <cstddef>
#include <cstdint>

#include "runtime/sanitizer/link.h"

namespace origo::msan {

inline constexpr size_t kWindow = 20;  // The default depth of its stacks.

// __msan::Flags
struct Flags {
  int exit_code;
  int origin_history_size;
  int origin_history_per_stack_limit;
  bool poison_heap_with_zeroes;
  bool poison_stack_with_zeroes;
  bool poison_in_malloc;
  bool poison_in_free;
  bool poison_in_dtor;
  bool report_umrs;
  bool wrap_signals;
  bool print_stats;
  bool halt_on_error;
  bool atexit;
  int store_context_size;
};

struct Thread {
  static Thread* Current() ORIGO_SYMBOL("_ZN6__msan16GetCurrentThreadEv");
  uintptr_t bottom() ORIGO_SYMBOL("_ZN6__msan10MsanThread12stack_bottomEv");
  uintptr_t top() ORIGO_SYMBOL("_ZN6__msan10MsanThread9stack_topEv");
};

extern Flags flags ORIGO_STOCK("_ZN6__msanL10msan_flagsE");
extern int initialized ORIGO_SYMBOL("_ZN6__msan11msan_initedE");

bool InSymbolizer() ORIGO_SYMBOL("_ZN6__msan23IsInSymbolizerOrUnwiderEv");

}  // namespace origo::msan

#endif  // ORIGO_RUNTIME_SANITIZER_MSAN_STOCK_H_
