#include "tools/pass/msan_calls.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <algorithm>

#include "runtime/cache/shadow_layout.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;  // NOLINT(google-build-using-namespace)

constexpr uint64_t kGranule = 4;
constexpr uint64_t kMaxInlineBytes = 64;

void InlineOrigin(CallInst& call) {
  auto* variable = dyn_cast<AllocaInst>(call.getArgOperand(0));
  const auto* size = dyn_cast<ConstantInt>(call.getArgOperand(1));
  if (variable == nullptr || size == nullptr || size->isZero() ||
      size->getZExtValue() > kMaxInlineBytes ||
      call.getFunction()->hasOptNone()) {
    return;
  }
  variable->setAlignment(std::max(variable->getAlign(), Align(kGranule)));

  IRBuilder<> builder(&call);
  Value* origin =
      builder.CreateLoad(builder.getInt32Ty(), call.getArgOperand(2));
  Instruction* first_use = nullptr;
  Instruction* known = nullptr;
  SplitBlockAndInsertIfThenElse(builder.CreateIsNull(origin),
                                call.getIterator(), &first_use, &known,
                                Unlikely(call.getContext()));
  call.moveBefore(*first_use->getParent(), first_use->getIterator());

  builder.SetInsertPoint(known);
  Value* shadow = builder.CreateXor(
      builder.CreatePtrToInt(variable, builder.getInt64Ty()), kShadowMask);
  Value* origins = builder.CreateIntToPtr(
      builder.CreateAdd(shadow, builder.getInt64(kOriginOffset)),
      builder.getPtrTy());
  builder.CreateAlignedStore(
      builder.CreateVectorSplat(divideCeil(size->getZExtValue(), kGranule),
                                origin),
      origins, Align(kGranule));
}

}  // namespace

void HaltAtReadsUnlessSupervised(Module& module) {
  if (GlobalVariable* keep_going = module.getNamedGlobal("__msan_keep_going")) {
    keep_going->eraseFromParent();
  }
  IRBuilder<> builder(module.getContext());
  for (const char* name : {"__msan_warning_with_origin", "__msan_warning"}) {
    for (CallInst* warning : CallsTo(module, name)) {
      Function* read =
          RareFunction(module, kReadFunction,
                       FunctionType::get(builder.getVoidTy(),
                                         {builder.getInt32Ty()}, false));
      // Loads then need no repeating after a check.
      read->setOnlyAccessesInaccessibleMemory();
      builder.SetInsertPoint(warning);
      CallInst* call = builder.CreateCall(
          read, {warning->arg_empty() ? builder.getInt32(0)
                                      : warning->getArgOperand(0)});
      call->setCallingConv(read->getCallingConv());
      call->setCannotMerge();
      warning->eraseFromParent();
    }
  }
}

void InlineVariableOrigins(Module& module) {
  for (const char* name : {"__msan_set_alloca_origin_with_descr",
                           "__msan_set_alloca_origin_no_descr"}) {
    for (CallInst* call : CallsTo(module, name)) InlineOrigin(*call);
  }
}

}  // namespace origo
