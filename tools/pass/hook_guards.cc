#include "tools/pass/hook_guards.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <optional>
#include <utility>
#include <vector>

#include "runtime/cache/tracing.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;  // NOLINT(google-build-using-namespace)

constexpr size_t kManyHooks = 1000;

// The least tracing at which libFuzzer has a use for this call, if it is a
// hook.
std::optional<Tracing> LevelOf(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr) return std::nullopt;
  StringRef hook = callee->getName();
  if (!hook.consume_front("__sanitizer_cov_trace_")) return std::nullopt;
  hook.consume_front("const_");
  // libFuzzer ignores a switch whose largest case, its last, fits in a byte.
  if (hook == "switch") {
    const auto* cases = dyn_cast<GlobalVariable>(call.getArgOperand(1));
    const auto* values =
        cases ? dyn_cast<ConstantDataArray>(cases->getInitializer()) : nullptr;
    if (values != nullptr &&
        values->getElementAsInteger(values->getNumElements() - 1) < 256) {
      return Tracing::kAll;
    }
  }
  if (is_contained({"cmp4", "cmp8", "switch"}, hook)) return Tracing::kOperands;
  if (is_contained({"cmp1", "cmp2", "pc_indir"}, hook)) return Tracing::kAll;
  return std::nullopt;
}

// MemorySanitizer passes the shadow and origin of arguments in memory.
// libFuzzer never reads it, and the stores would keep those values alive.
void DropArgumentShadow(CallInst& call) {
  for (Instruction& before : make_early_inc_range(
           make_range(++call.getReverseIterator(), call.getParent()->rend()))) {
    if (isa<CallBase>(before)) return;
    auto* store = dyn_cast<StoreInst>(&before);
    if (store == nullptr) continue;
    const Value* address = store->getPointerOperand();
    while (const auto* expression = dyn_cast<ConstantExpr>(address)) {
      address = expression->getOperand(0);
    }
    if (address->getName().starts_with("__msan_param_"))
      store->eraseFromParent();
  }
}

void Guard(CallInst& call, Tracing level, GlobalVariable* tracing) {
  DropArgumentShadow(call);
  IRBuilder<> builder(&call);
  Value* wanted = builder.CreateICmpUGE(
      builder.CreateLoad(builder.getInt8Ty(), tracing, /*isVolatile=*/true),
      builder.getInt8(static_cast<uint8_t>(level)));
  Instruction* end = SplitBlockAndInsertIfThen(
      wanted, call.getIterator(), false, Unlikely(call.getContext()));
  call.moveBefore(*end->getParent(), end->getIterator());
}

// With thousands of rare calls in one function, as in a generated lexer, the
// register allocator's usual way of spilling takes quadratic time.
void SpillSimply() {
  constexpr char kOption[] = "split-spill-mode";
  cl::Option* option = cl::getRegisteredOptions().lookup(kOption);
  if (option->getNumOccurrences() == 0)
    option->addOccurrence(0, kOption, "size");
}

}  // namespace

void GuardComparisonHooks(Module& module) {
  std::vector<std::pair<CallInst*, Tracing>> hooks;
  for (Function& function : module) {
    const size_t earlier = hooks.size();
    for (Instruction& instruction : instructions(function)) {
      auto* call = dyn_cast<CallInst>(&instruction);
      if (call == nullptr) continue;
      if (const auto level = LevelOf(*call)) hooks.emplace_back(call, *level);
    }
    if (hooks.size() - earlier > kManyHooks) SpillSimply();
  }
  if (hooks.empty()) return;
  GlobalVariable* tracing = RuntimeVariable(
      module, kTracingVariable, Type::getInt8Ty(module.getContext()));
  // From the last, so that each split moves few instructions.
  for (const auto& [call, level] : reverse(hooks)) Guard(*call, level, tracing);
}

}  // namespace origo
