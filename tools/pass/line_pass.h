// The compiler's part of -fline-profile. See runtime/cache/profiling.h.
//
// Each line gets a mark before the optimiser runs. Inlining and unrolling copy
// marks, with their debug locations, but never change how often a line's marks
// run. So the counts are the source's, and still know what was inlined where.

#ifndef ORIGO_TOOLS_PASS_LINE_PASS_H_
#define ORIGO_TOOLS_PASS_LINE_PASS_H_

#include <llvm/IR/Module.h>

namespace origo {

void MarkLines(llvm::Module& module);

// Turns the marks into counters, after the optimiser and the sanitizers.
void CountLines(llvm::Module& module);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_LINE_PASS_H_
