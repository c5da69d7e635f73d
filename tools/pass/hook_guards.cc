#include "tools/pass/hook_guards.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <optional>
#include <utility>
#include <vector>

#include "runtime/cache/tracing.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;  // NOLINT(google-build-using-namespace)

// The least tracing at which libFuzzer has a use for this call, if it is a
// hook.
std::optional<Tracing> LevelOf(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr) return std::nullopt;
  StringRef hook = callee->getName();
  if (!hook.consume_front("__sanitizer_cov_trace_")) return std::nullopt;
  hook.consume_front("const_");
  if (is_contained({"cmp4", "cmp8", "switch"}, hook)) return Tracing::kOperands;
  if (is_contained({"cmp1", "cmp2", "pc_indir"}, hook)) return Tracing::kAll;
  return std::nullopt;
}

// MemorySanitizer passes the shadow and origin of arguments in these.
bool StoresArgumentShadow(const Instruction& instruction) {
  const auto* store = dyn_cast<StoreInst>(&instruction);
  if (store == nullptr) return false;
  const Value* address = store->getPointerOperand();
  while (const auto* expression = dyn_cast<ConstantExpr>(address)) {
    address = expression->getOperand(0);
  }
  return address->getName().starts_with("__msan_param_");
}

void Guard(CallInst& call, Tracing level, GlobalVariable* tracing) {
  // Whatever serves only the call moves with it.
  std::vector<Instruction*> moved{&call};
  for (Instruction* before = call.getPrevNode();
       before != nullptr && !isa<CallBase, PHINode, AllocaInst>(before);
       before = before->getPrevNode()) {
    const bool feeds_only_moved = !before->mayReadOrWriteMemory() &&
                                  !before->isEHPad() && before->hasOneUse() &&
                                  is_contained(moved, before->user_back());
    if (feeds_only_moved || StoresArgumentShadow(*before)) {
      moved.push_back(before);
    } else if (before->mayWriteToMemory()) {
      break;
    }
  }
  IRBuilder<> builder(&call);
  Value* wanted = builder.CreateICmpUGE(
      builder.CreateLoad(builder.getInt8Ty(), tracing, /*isVolatile=*/true),
      builder.getInt8(static_cast<uint8_t>(level)));
  Instruction* end = SplitBlockAndInsertIfThen(
      wanted, call.getIterator(), false, Unlikely(call.getContext()));
  for (Instruction* instruction : reverse(moved)) {
    instruction->moveBefore(*end->getParent(), end->getIterator());
  }
}

}  // namespace

void GuardComparisonHooks(Module& module) {
  std::vector<std::pair<CallInst*, Tracing>> hooks;
  for (Function& function : module) {
    for (Instruction& instruction : instructions(function)) {
      auto* call = dyn_cast<CallInst>(&instruction);
      if (call == nullptr) continue;
      if (const auto level = LevelOf(*call)) hooks.emplace_back(call, *level);
    }
  }
  if (hooks.empty()) return;
  GlobalVariable* tracing = RuntimeVariable(
      module, kTracingVariable, Type::getInt8Ty(module.getContext()));
  // From the last, so that each split moves few instructions.
  for (const auto& [call, level] : reverse(hooks)) Guard(*call, level, tracing);
}

}  // namespace origo
