#include "tools/pass/runtime_symbols.h"

#include "tools/pass/ir.h"

namespace origo {

using namespace llvm;  // NOLINT(google-build-using-namespace)

void UseCachingPersonality(Module& module) {
  const Function* stock = module.getFunction("__gxx_personality_v0");
  for (Function& function : module) {
    if (function.hasPersonalityFn() && function.getPersonalityFn() == stock &&
        (function.hasFnAttribute(Attribute::SanitizeMemory) ||
         function.hasFnAttribute(Attribute::SanitizeAddress))) {
      function.setPersonalityFn(
          cast<Constant>(module
                             .getOrInsertFunction("__origo_personality",
                                                  stock->getFunctionType())
                             .getCallee()));
    }
  }
}

void AddressThreadVariablesDirectly(Module& module) {
  if (!IsForExecutable(module)) return;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.isThreadLocal() &&
        (variable.getName().starts_with("__msan_") ||
         variable.getName() == "__sancov_lowest_stack")) {
      variable.setThreadLocalMode(GlobalValue::LocalExecTLSModel);
    }
  }
}

}  // namespace origo
