#include "tools/pass/heap_pass.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <array>
#include <vector>

#include "runtime/cache/context.h"
#include "runtime/cache/profiling.h"
#include "tools/pass/context_pass.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;  // NOLINT(google-build-using-namespace)

struct Access {
  Instruction* instruction;
  Value* pointer;
  bool writes;
  Value* length = nullptr;  // Of a memory intrinsic.
  uint64_t count = 1;       // More if it stands for later accesses too.
};

SmallVector<Access, 2> AccessesOf(Instruction& instruction) {
  if (instruction.hasMetadata(LLVMContext::MD_nosanitize)) return {};
  if (Value* pointer = getLoadStorePointerOperand(&instruction)) {
    return {{&instruction, pointer, isa<StoreInst>(instruction)}};
  }
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
    return {{&instruction, instruction.getOperand(0), true}};
  }
  SmallVector<Access, 2> accesses;
  if (auto* fill = dyn_cast<MemIntrinsic>(&instruction)) {
    accesses.push_back({fill, fill->getRawDest(), true, fill->getLength()});
  }
  if (auto* copy = dyn_cast<MemTransferInst>(&instruction)) {
    accesses.push_back({copy, copy->getRawSource(), false, copy->getLength()});
  }
  return accesses;
}

bool IsOnStack(const Value* pointer) {
  SmallVector<const Value*, 4> objects;
  getUnderlyingObjects(pointer, objects);
  return all_of(objects, [](const Value* object) {
    const auto* argument = dyn_cast<Argument>(object);
    return isa<AllocaInst>(object) ||
           (argument != nullptr && argument->hasByValAttr());
  });
}

bool MayLeaveObjectFile(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (call == nullptr || call->isInlineAsm()) return false;
  const Function* callee = call->getCalledFunction();
  return callee == nullptr ||
         (callee->isDeclarationForLinker() && MayRecordStack(*callee));
}

void Count(const Access& access) {
  IRBuilder<> builder(access.instruction);
  Type* word = builder.getInt64Ty();
  Value* address = builder.CreatePtrToInt(access.pointer, word);
  if (access.length != nullptr && !isa<Constant>(access.length)) {
    // With no bytes to touch, the pointer may be anything.
    address = builder.CreateSelect(builder.CreateIsNull(access.length),
                                   builder.getInt64(0), address);
  }
  Value* counter = builder.CreateGEP(
      word,
      builder.CreateIntToPtr(builder.getInt64(kCountersAddress),
                             builder.getPtrTy()),
      builder.CreateLShr(address, kGranuleBits));
  Value* count = builder.getInt64(access.count);
  if (access.instruction->isAtomic()) {
    builder.CreateAtomicRMW(AtomicRMWInst::Add, counter, count, Align(8),
                            AtomicOrdering::Monotonic);
  } else {
    builder.CreateStore(
        builder.CreateAdd(builder.CreateLoad(word, counter), count), counter);
  }
}

void NoteCall(Instruction& call) {
  Module& module = *call.getModule();
  IRBuilder<> builder(&call);
  Type* word = builder.getInt64Ty();
  const auto at = [&](const char* name, uint64_t bytes, Value* offset) {
    return builder.CreatePtrAdd(
        builder.CreateThreadLocalAddress(ThreadVariable(module, name, bytes)),
        offset);
  };
  Value* top =
      builder.CreateLoad(word, at(kContextVariable, sizeof(Context),
                                  builder.getInt64(offsetof(Context, top))));
  Value* note = at(kLastCallsVariable, sizeof(Context::ring), top);
  Value* frame = builder.CreateIntrinsic(
      Intrinsic::frameaddress, {builder.getPtrTy()}, {builder.getInt32(0)});
  // The address after an instruction that has the line of the call.
  Value* address = builder.CreateCall(
      InlineAsm::get(FunctionType::get(word, false), "leaq 0(%rip), $0", "=r",
                     /*hasSideEffects=*/true));
  builder.CreateStore(frame, note, /*isVolatile=*/true);
  builder.CreateStore(address, builder.CreateConstGEP1_32(word, note, 1),
                      /*isVolatile=*/true);
}

void Instrument(Function& function, bool with_stack) {
  std::vector<Access> accesses;
  std::vector<Instruction*> calls;
  std::array<unsigned, 2> counted{};  // Reads, then writes.
  std::array<unsigned, 2> skipped{};
  for (BasicBlock& block : function) {
    // A profile sums the counters of a block of memory. So until a call may
    // free it, accesses from one base pointer can share one addition.
    DenseMap<const Value*, size_t> first_access;
    for (Instruction& instruction : block) {
      if (MayLeaveObjectFile(instruction)) calls.push_back(&instruction);
      if (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction)) {
        first_access.clear();
      }
      for (const Access& access : AccessesOf(instruction)) {
        const auto* length = dyn_cast_or_null<Constant>(access.length);
        if (access.pointer->getType()->getPointerAddressSpace() != 0 ||
            (length != nullptr && length->isNullValue())) {
          continue;
        }
        const bool skips = !with_stack && IsOnStack(access.pointer);
        ++(skips ? skipped : counted)[access.writes ? 1 : 0];
        if (skips) continue;
        if (!instruction.isAtomic() && access.length == length) {
          const auto [first, is_new] = first_access.try_emplace(
              access.pointer->stripInBoundsOffsets(), accesses.size());
          if (!is_new) {
            ++accesses[first->second].count;
            continue;
          }
        }
        accesses.push_back(access);
      }
    }
  }
  for (const Access& access : accesses) Count(access);
  for (Instruction* call : calls) NoteCall(*call);

  using Value = DiagnosticInfoOptimizationBase::Argument;
  function.getContext().diagnose(
      OptimizationRemark("origo-heap", "Accesses", &function)
      << function.getName() << ": instrumented " << Value("Reads", counted[0])
      << " reads and " << Value("Writes", counted[1]) << " writes; skipped "
      << Value("SkippedStackReads", skipped[0]) << " stack reads and "
      << Value("SkippedStackWrites", skipped[1]) << " stack writes");
}

}  // namespace

void PrepareHeapProfile(Module& module) {
  for (Function& function : module) {
    if (function.isDeclaration() || function.hasFnAttribute(Attribute::Naked) ||
        function.hasFnAttribute(Attribute::DisableSanitizerInstrumentation)) {
      continue;
    }
    function.addFnAttr(kHeapProfileAttribute);
    function.addFnAttr("frame-pointer", "all");
    for (Instruction& instruction : instructions(function)) {
      if (MayLeaveObjectFile(instruction)) {
        cast<CallBase>(instruction).setCannotMerge();
      }
    }
  }
  // The loader calls these before the counters exist.
  for (GlobalIFunc& function : module.ifuncs()) {
    function.getResolverFunction()->removeFnAttr(kHeapProfileAttribute);
  }
}

void CountAccesses(Module& module, bool with_stack) {
  for (Function& function : module) {
    if (function.hasFnAttribute(kHeapProfileAttribute) &&
        !function.isDeclarationForLinker()) {
      Instrument(function, with_stack);
    }
  }
  if (with_stack) {
    Constant* yes = ConstantInt::get(Type::getInt8Ty(module.getContext()), 1);
    auto* variable = cast<GlobalVariable>(
        module.getOrInsertGlobal(kCountsStackVariable, yes->getType()));
    variable->setInitializer(yes);
    variable->setLinkage(GlobalValue::WeakAnyLinkage);
  }
}

}  // namespace origo
