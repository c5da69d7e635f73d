// Makes MemorySanitizer's checks cheaper on the path where all is initialised.

#ifndef ORIGO_TOOLS_PASS_MSAN_CHECKS_H_
#define ORIGO_TOOLS_PASS_MSAN_CHECKS_H_

#include <llvm/IR/Function.h>

namespace origo {

// A value that has been checked is either initialised or reported, so its
// shadow is taken for zero from there on. Only for code that halts at a read
// when it runs by itself.
void DropRepeatedChecks(llvm::Function& function);

// Only a report or a store of an uninitialised value needs an origin. Loads it
// there, where nothing can have changed it in between. Only for chained
// origins.
void LoadOriginsLate(llvm::Function& function);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_MSAN_CHECKS_H_
