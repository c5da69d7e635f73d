// What the parts of the pass share.

#ifndef ORIGO_TOOLS_PASS_IR_H_
#define ORIGO_TOOLS_PASS_IR_H_

#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace origo {

inline constexpr char kReadFunction[] = "__origo_read";

inline llvm::MDNode* Unlikely(llvm::LLVMContext& context) {
  return llvm::MDBuilder(context).createUnlikelyBranchWeights();
}

// Whether the module's code can only end up in the executable, where the
// runtime is.
inline bool IsForExecutable(const llvm::Module& module) {
  return module.getPICLevel() == llvm::PICLevel::NotPIC ||
         module.getPIELevel() != llvm::PIELevel::Default;
}

inline llvm::GlobalVariable* RuntimeVariable(llvm::Module& module,
                                             llvm::StringRef name,
                                             llvm::Type* type) {
  auto* variable =
      llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(name, type));
  if (IsForExecutable(module)) variable->setDSOLocal(true);
  return variable;
}

inline llvm::GlobalVariable* ThreadVariable(llvm::Module& module,
                                            llvm::StringRef name,
                                            uint64_t bytes) {
  llvm::Type* word = llvm::Type::getInt64Ty(module.getContext());
  llvm::GlobalVariable* variable = RuntimeVariable(
      module, name, llvm::ArrayType::get(word, bytes / sizeof(uint64_t)));
  variable->setThreadLocalMode(IsForExecutable(module)
                                   ? llvm::GlobalValue::LocalExecTLSModel
                                   : llvm::GlobalValue::InitialExecTLSModel);
  return variable;
}

// A runtime function for a rare path: it keeps its caller's registers.
inline llvm::Function* RareFunction(llvm::Module& module, llvm::StringRef name,
                                    llvm::FunctionType* type) {
  auto* function = llvm::cast<llvm::Function>(
      module.getOrInsertFunction(name, type).getCallee());
  function->setCallingConv(llvm::CallingConv::PreserveMost);
  function->addFnAttr(llvm::Attribute::NoUnwind);
  // The dynamic linker's lazy resolver would not keep them.
  function->addFnAttr(llvm::Attribute::NonLazyBind);
  return function;
}

inline bool Calls(const llvm::Instruction& instruction,
                  llvm::StringRef prefix) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->getCalledFunction() != nullptr &&
         call->getCalledFunction()->getName().starts_with(prefix);
}

inline std::vector<llvm::CallInst*> CallsTo(llvm::Module& module,
                                            llvm::StringRef name) {
  std::vector<llvm::CallInst*> calls;
  if (llvm::Function* function = module.getFunction(name)) {
    for (llvm::User* user : function->users()) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      if (call != nullptr && call->getCalledOperand() == function) {
        calls.push_back(call);
      }
    }
  }
  return calls;
}

}  // namespace origo

#endif  // ORIGO_TOOLS_PASS_IR_H_
