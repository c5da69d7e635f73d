// The compiler's part of -fmemory-profile. See runtime/cache/profiling.h.

#ifndef ORIGO_TOOLS_PASS_HEAP_PASS_H_
#define ORIGO_TOOLS_PASS_HEAP_PASS_H_

#include <llvm/IR/Module.h>

namespace origo {

// Marks the functions that CountAccesses will instrument.
inline constexpr char kHeapProfileAttribute[] = "origo-heap-profile";

// Runs before the optimiser, which could else merge two allocation sites.
void PrepareHeapProfile(llvm::Module& module);

// Counts the accesses of the marked functions, and notes their calls. Runs
// after the optimiser and before KeepCallingContext. Emits a remark of the pass
// "origo-heap" for each function.
void CountAccesses(llvm::Module& module, bool with_stack);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_HEAP_PASS_H_
