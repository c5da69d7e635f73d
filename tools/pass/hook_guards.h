#ifndef ORIGO_TOOLS_PASS_HOOK_GUARDS_H_
#define ORIGO_TOOLS_PASS_HOOK_GUARDS_H_

#include <llvm/IR/Module.h>

namespace origo {

// Puts each call to one of libFuzzer's comparison hooks behind a test of the
// byte that runtime/cache/tracing.h describes.
void GuardComparisonHooks(llvm::Module& module);

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_HOOK_GUARDS_H_
