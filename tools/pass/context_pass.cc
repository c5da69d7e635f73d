#include "tools/pass/context_pass.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <cstddef>
#include <vector>

#include "runtime/cache/context.h"
#include "tools/pass/heap_pass.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;  // NOLINT(google-build-using-namespace)

constexpr char kBiasVariable[] = "origo.bias";
constexpr char kModuleConstructor[] = "origo.module_ctor";

// These record a stack only when they copy an uninitialised value.
bool RarelyRecordsStack(const Function& callee) {
  const StringRef name = callee.getName();
  return name.starts_with("__msan_mem") || name == "__msan_chain_origin";
}

// The functions of `module` from which a call can lead to a recorded stack. One
// that gets there only rarely, and by itself, is left for the runtime to
// unwind.
DenseSet<Function*> FunctionsThatNeedContext(Module& module) {
  DenseSet<Function*> needing;
  std::vector<Function*> pending;
  for (Function& function : module) {
    bool reaches = false;
    for (Instruction& instruction : instructions(function)) {
      const auto* call = dyn_cast<CallBase>(&instruction);
      if (call == nullptr || call->isInlineAsm()) continue;
      const Function* callee = call->getCalledFunction();
      if (callee != nullptr &&
          (!callee->isDeclaration() || !MayRecordStack(*callee)))
        continue;
      reaches = true;
      if (callee == nullptr || !RarelyRecordsStack(*callee)) {
        needing.insert(&function);
        break;
      }
    }
    if (reaches) pending.push_back(&function);
  }
  while (!pending.empty()) {
    Function* callee = pending.back();
    pending.pop_back();
    for (User* user : callee->users()) {
      auto* call = dyn_cast<CallBase>(user);
      if (call != nullptr && needing.insert(call->getFunction()).second)
        pending.push_back(call->getFunction());
    }
  }
  return needing;
}

// The sanitizer's own exclusions cover code that runs before thread-local
// storage exists. Without a frame pointer there is nothing to hash.
bool CanKeepContext(const Function& function) {
  return (function.hasFnAttribute(Attribute::SanitizeMemory) ||
          function.hasFnAttribute(Attribute::SanitizeAddress) ||
          function.hasFnAttribute(kHeapProfileAttribute)) &&
         !function.hasFnAttribute(Attribute::Naked) &&
         !function.hasFnAttribute(Attribute::DisableSanitizerInstrumentation) &&
         !function.hasAvailableExternallyLinkage() &&
         is_contained(
             {"all", "non-leaf"},
             function.getFnAttribute("frame-pointer").getValueAsString());
}

// After these, other frames may have been left or entered without a return.
bool SwitchesStacks(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  return call.canReturnTwice() ||
         (callee != nullptr &&
          is_contained({"swapcontext", "__msan_finish_switch_fiber",
                        "__sanitizer_finish_switch_fiber"},
                       callee->getName()));
}

class Instrumenter {
 public:
  Instrumenter(Function& function, GlobalVariable* context,
               GlobalVariable* bias, Function* resync)
      : function_(function),
        builder_(function.getContext()),
        word_(builder_.getInt64Ty()),
        context_(context),
        bias_(bias),
        resync_(resync) {}

  void Run() {
    std::vector<Instruction*> exits;
    std::vector<Instruction*> jumps;
    std::vector<Instruction*> arrivals;
    for (BasicBlock& block : function_) {
      if (block.isLandingPad())
        arrivals.push_back(&*block.getFirstInsertionPt());
      for (Instruction& instruction : block) {
        const auto* call = dyn_cast<CallInst>(&instruction);
        if (call == nullptr) continue;
        if (SwitchesStacks(*call))
          arrivals.push_back(instruction.getNextNode());
        if (call->doesNotReturn() && call->getCalledFunction() != nullptr &&
            MayRecordStack(*call->getCalledFunction())) {
          jumps.push_back(&instruction);
        }
      }
      if (CallInst* tail_call = block.getTerminatingMustTailCall()) {
        exits.push_back(tail_call);
      } else if (isa<ReturnInst, ResumeInst>(block.getTerminator())) {
        exits.push_back(block.getTerminator());
      }
    }
    Enter();
    for (Instruction* arrival : arrivals) {
      builder_.SetInsertPoint(arrival);
      Publish(own_, hash_);
    }
    // longjmp or throw may never come back to end the entry.
    for (Instruction* exit : concat<Instruction*>(jumps, exits)) {
      builder_.SetInsertPoint(exit);
      Store(builder_.getInt64(0), Field(own_, offsetof(ContextEntry, tag)));
      Store(outer_, Top());
    }
    // Link-time optimisation must not move the entry into another frame.
    function_.removeFnAttr(Attribute::AlwaysInline);
    function_.addFnAttr(Attribute::NoInline);
  }

 private:
  Value* Top() { return Field(builder_.getInt64(0), offsetof(Context, top)); }

  Value* Field(Value* position, uint64_t offset) {
    Value* base = builder_.CreateThreadLocalAddress(context_);
    return builder_.CreatePtrAdd(builder_.CreatePtrAdd(base, position),
                                 builder_.getInt64(offset));
  }

  // Volatile, so that a signal handler sees the stores in this order.
  void Store(Value* value, Value* address) {
    builder_.CreateStore(value, address, /*isVolatile=*/true);
  }

  void Publish(Value* position, Value* hash) {
    Store(position, Top());
    Store(hash, Field(position, offsetof(ContextEntry, hash)));
    Store(tag_, Field(position, offsetof(ContextEntry, tag)));
  }

  Value* Load(Value* address) { return builder_.CreateLoad(word_, address); }

  void Enter() {
    BasicBlock& entry = function_.getEntryBlock();
    builder_.SetInsertPoint(&entry, entry.getFirstNonPHIOrDbgOrAlloca());
    DebugLoc location;
    if (DISubprogram* scope = function_.getSubprogram()) {
      location = DILocation::get(function_.getContext(), scope->getScopeLine(),
                                 0, scope);
    }
    builder_.SetCurrentDebugLocation(location);

    Value* frame = builder_.CreateIntrinsic(
        Intrinsic::frameaddress, {builder_.getPtrTy()}, {builder_.getInt32(0)});
    Value* bias = Load(bias_);
    tag_ = builder_.CreateAdd(builder_.CreatePtrToInt(frame, word_), bias);
    outer_ = Load(Top());
    Value* stale =
        builder_.CreateICmpNE(Load(Field(outer_, offsetof(ContextEntry, tag))),
                              builder_.CreateAdd(Load(frame), bias));
    Instruction* slow = nullptr;
    Instruction* fast = nullptr;
    SplitBlockAndInsertIfThenElse(stale, builder_.GetInsertPoint(), &slow,
                                  &fast, Unlikely(function_.getContext()));

    MoveTo(slow, location);
    CallInst* pushed = builder_.CreateCall(resync_, {frame, bias});
    pushed->setCallingConv(resync_->getCallingConv());
    Value* unwound = Load(Field(pushed, offsetof(ContextEntry, hash)));

    MoveTo(fast, location);
    Value* place = builder_.CreateAdd(
        Load(builder_.CreatePtrAdd(frame, builder_.getInt64(8))), bias);
    Value* extended = builder_.CreateMul(
        builder_.CreateAdd(Load(Field(outer_, offsetof(ContextEntry, hash))),
                           place),
        builder_.getInt64(kContextMultiplier));
    Value* next = builder_.CreateAnd(
        builder_.CreateAdd(outer_, builder_.getInt64(sizeof(ContextEntry))),
        kContextMask);
    Publish(next, extended);

    BasicBlock* body = fast->getSuccessor(0);
    builder_.SetInsertPoint(body, body->begin());
    const auto merge = [&](Value* if_slow, Value* if_fast) {
      PHINode* phi = builder_.CreatePHI(word_, 2);
      phi->addIncoming(if_slow, slow->getParent());
      phi->addIncoming(if_fast, fast->getParent());
      return phi;
    };
    own_ = merge(pushed, next);
    hash_ = merge(unwound, extended);
  }

  void MoveTo(Instruction* instruction, const DebugLoc& location) {
    builder_.SetInsertPoint(instruction);
    builder_.SetCurrentDebugLocation(location);
  }

  Function& function_;
  IRBuilder<> builder_;
  Type* word_;
  GlobalVariable* context_;
  GlobalVariable* bias_;
  Function* resync_;
  Value* outer_ = nullptr;  // The top of the ring on entry.
  Value* own_ = nullptr;    // The position of this function's entry.
  Value* hash_ = nullptr;
  Value* tag_ = nullptr;
};

// One for each executable or library, set by one constructor.
GlobalVariable* DefineBias(Module& module) {
  LLVMContext& context = module.getContext();
  IRBuilder<> builder(context);
  auto* bias = new GlobalVariable(module, builder.getInt64Ty(), false,
                                  GlobalValue::LinkOnceODRLinkage,
                                  builder.getInt64(0), kBiasVariable);
  bias->setVisibility(GlobalValue::HiddenVisibility);
  bias->setComdat(module.getOrInsertComdat(kBiasVariable));

  Function* constructor = createSanitizerCtor(module, kModuleConstructor);
  builder.SetInsertPoint(constructor->getEntryBlock().getTerminator());
  builder.CreateCall(
      module.getOrInsertFunction(kModuleInitFunction, builder.getVoidTy(),
                                 builder.getPtrTy()),
      {bias});
  constructor->setComdat(module.getOrInsertComdat(kModuleConstructor));
  appendToGlobalCtors(module, constructor, /*Priority=*/2, constructor);
  return bias;
}

}  // namespace

bool MayRecordStack(const Function& callee) {
  const StringRef name = callee.getName();
  const auto starts = [&](StringRef prefix) {
    return name.starts_with(prefix);
  };
  const std::initializer_list<StringRef> quiet_prefixes = {
      "__asan_report",   "__asan_set_shadow", "__asan_stack_",  "__asan_mem",
      "__msan_memset",   "__msan_set_alloca", "__msan_warning", "__origo_",
      "__sanitizer_cov", "__ubsan_handle"};
  const std::initializer_list<StringRef> quiet_names = {
      "__assert_fail", "__ctype_b_loc", "__errno_location", "__msan_init",
      "abort",         "bcmp",          "memchr",           "memcmp",
      "strchr",        "strcmp",        "strlen",           "strncmp"};
  return !callee.isIntrinsic() && none_of(quiet_prefixes, starts) &&
         !is_contained(quiet_names, name);
}

void KeepCallingContext(Module& module) {
  if (module.getNamedGlobal(kBiasVariable) != nullptr) return;
  const DenseSet<Function*> needing = FunctionsThatNeedContext(module);
  std::vector<Function*> functions;
  for (Function& function : module) {
    if (needing.contains(&function) && CanKeepContext(function)) {
      functions.push_back(&function);
    }
  }
  if (functions.empty()) return;

  IRBuilder<> types(module.getContext());
  GlobalVariable* context =
      ThreadVariable(module, kContextVariable, sizeof(Context));
  GlobalVariable* bias = DefineBias(module);
  Function* resync = RareFunction(
      module, kResyncFunction,
      FunctionType::get(types.getInt64Ty(),
                        {types.getPtrTy(), types.getInt64Ty()}, false));
  for (Function* function : functions) {
    Instrumenter(*function, context, bias, resync).Run();
  }
}

}  // namespace origo
