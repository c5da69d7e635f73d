// Packs the stack store. One thread at a time may do so for one segment; if it
// dies, another can carry on.

#ifndef ORIGO_RUNTIME_DEPOT_STACK_PACKER_H_
#define ORIGO_RUNTIME_DEPOT_STACK_PACKER_H_

#include <cstdint>

#include "runtime/depot/packed_block.h"
#include "runtime/depot/stack_store.h"

namespace origo {

// Packs each block completed since the last call, unless it would not shrink.
// Returns the bytes freed, which go back to the budget and to the system.
uint64_t PackCompletedBlocks(StackStore& store,
                             Codec codec = Codec::kCallGraph);

}  // namespace origo

#endif  // ORIGO_RUNTIME_DEPOT_STACK_PACKER_H_
