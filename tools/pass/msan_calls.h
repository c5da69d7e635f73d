// Changes to the calls that MemorySanitizer has put in.

#ifndef ORIGO_TOOLS_PASS_MSAN_CALLS_H_
#define ORIGO_TOOLS_PASS_MSAN_CALLS_H_

#include <llvm/IR/Module.h>

namespace origo {

// For code that is recoverable only because Origo made it so: a read halts the
// program, as if it were not, unless a supervisor is watching.
void HaltAtReadsUnlessSupervised(llvm::Module& module);

// Sets the origins of small stack variables in line, once their ID is known.
void InlineVariableOrigins(llvm::Module& module);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_MSAN_CALLS_H_
