#ifndef ORIGO_TOOLS_PASS_CONTEXT_PASS_H_
#define ORIGO_TOOLS_PASS_CONTEXT_PASS_H_

#include <llvm/IR/Module.h>

namespace origo {

// Whether the runtime may record a stack below this call to a declaration. A
// wrong "no" costs a sanitizer only time: it then unwinds through the caller.
bool MayRecordStack(const llvm::Function& callee);

// Makes each function that can reach the runtime keep the calling context of
// runtime/cache/context.h. Runs after the sanitizers, and after all inlining.
// Fixed allocas must come first in their functions.
void KeepCallingContext(llvm::Module& module);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_CONTEXT_PASS_H_
