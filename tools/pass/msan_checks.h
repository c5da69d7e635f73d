// Makes MemorySanitizer's checks cheaper on the path where all is initialised.

#ifndef ORIGO_TOOLS_PASS_MSAN_CHECKS_H_
#define ORIGO_TOOLS_PASS_MSAN_CHECKS_H_

#include <llvm/IR/Function.h>

namespace origo {

// A value that has been checked is either initialised or reported, so its
// shadow is taken for zero from there on. Only for code that halts at a read
// when it runs by itself.
void DropRepeatedChecks(llvm::Function& function);

// The check of an ordering works out whether the uninitialised bits can change
// it. Puts that work behind a test for any such bit.
void SkipExactChecks(llvm::Function& function);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_MSAN_CHECKS_H_
