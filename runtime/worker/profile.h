// Fills a worker's ledger, if the supervisor wants a profile.

#ifndef ORIGO_RUNTIME_WORKER_PROFILE_H_
#define ORIGO_RUNTIME_WORKER_PROFILE_H_

#include "runtime/segment/ledger.h"

namespace origo {

// Call these around the execution of an input.
void StartProfile(Ledger& ledger);
void FinishProfile(Ledger& ledger);

// Their heap part, which only the heap profiler's runtime defines. The first
// counts the blocks that are allocated from then on, in an empty ledger. The
// second adds those that are still live.
__attribute__((weak)) void StartHeapProfile(Ledger& ledger);
__attribute__((weak)) void FinishHeapProfile();

}  // namespace origo

#endif  // ORIGO_RUNTIME_WORKER_PROFILE_H_
