// Changes how instrumented code refers to what is linked in with it.

#ifndef ORIGO_TOOLS_PASS_RUNTIME_SYMBOLS_H_
#define ORIGO_TOOLS_PASS_RUNTIME_SYMBOLS_H_

#include <llvm/IR/Module.h>

namespace origo {

// Under MemorySanitizer and AddressSanitizer, sends C++ exceptions through
// runtime/sanitizer/personality.cc.
void UseCachingPersonality(llvm::Module& module);

// The sanitizers load the offset of each of their thread-local variables, as if
// it could be in a library. In an executable it is a constant.
void AddressThreadVariablesDirectly(llvm::Module& module);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_RUNTIME_SYMBOLS_H_
