#include "tools/pass/msan_addresses.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "runtime/cache/shadow_layout.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;                // NOLINT(google-build-using-namespace)
using namespace llvm::PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr int kMaxDepth = 8;

void RemoveDeadInstructions(Function& function) {
  for (BasicBlock* block : post_order(&function)) {
    for (Instruction& instruction : make_early_inc_range(reverse(*block))) {
      if (isInstructionTriviallyDead(&instruction))
        instruction.eraseFromParent();
    }
  }
}

bool IsOriginAddress(Value* address) {
  return isa<Instruction>(address) &&
         match(address,
               m_IntToPtr(m_CombineOr(
                   m_Add(m_Value(), m_SpecificInt(kOriginOffset)),
                   m_And(m_Add(m_Value(), m_SpecificInt(kOriginOffset)),
                         m_Value()))));
}

bool MayChangeOrigins(Instruction& instruction) {
  if (auto* store = dyn_cast<StoreInst>(&instruction)) {
    return IsOriginAddress(getUnderlyingObject(store->getPointerOperand()));
  }
  return isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction) &&
         !Calls(instruction, kReadFunction) &&
         !Calls(instruction, "__sanitizer_cov_trace");
}

// Numbers the states of origin memory: two points with one number see the same.
class OriginLoads {
 public:
  void Visit(BasicBlock& block) {
    // A loop's last block has no number yet, so its first gets a new one.
    unsigned state = 0;
    bool agreed = !pred_empty(&block);
    for (const BasicBlock* before : predecessors(&block)) {
      const unsigned other = at_end_.lookup(before);
      agreed &= other != 0 && (state == 0 || state == other);
      state = other;
    }
    if (!agreed) state = ++states_;
    for (Instruction& instruction : block) {
      auto* load = dyn_cast<LoadInst>(&instruction);
      if (load != nullptr && IsOriginAddress(load->getPointerOperand())) {
        loaded_in_[load] = state;
      } else if (Calls(instruction, kReadFunction) ||
                 Calls(instruction, "__msan_chain_origin")) {
        instruction.setOperand(
            0, Repeat(instruction.getOperand(0), instruction, state, 0));
      }
      if (MayChangeOrigins(instruction)) state = ++states_;
    }
    at_end_[&block] = state;
  }

 private:
  // `origin`, with as much of it as may be computed again just before `user`.
  Value* Repeat(Value* origin, Instruction& user, unsigned state, int depth) {
    auto* original = dyn_cast<Instruction>(origin);
    if (original == nullptr || depth == kMaxDepth) return origin;
    if (isa<SelectInst>(original)) {
      Value* if_true = Repeat(original->getOperand(1), user, state, depth + 1);
      Value* if_false = Repeat(original->getOperand(2), user, state, depth + 1);
      if (if_true == original->getOperand(1) &&
          if_false == original->getOperand(2))
        return origin;
      return IRBuilder<>(&user).CreateSelect(original->getOperand(0), if_true,
                                             if_false);
    }
    if (loaded_in_.lookup(original) != state) return origin;
    return CopyChain(original, user, 0);
  }

  // The load, and the arithmetic from the shadow's address to its own.
  static Value* CopyChain(Instruction* original, Instruction& user, int depth) {
    Instruction* copy = original->clone();
    auto* source = dyn_cast<Instruction>(original->getOperand(0));
    if (source != nullptr && source->getOpcode() != Instruction::Xor &&
        isa<BinaryOperator, IntToPtrInst>(source) && depth < kMaxDepth) {
      copy->setOperand(0, CopyChain(source, user, depth + 1));
    }
    return IRBuilder<>(&user).Insert(copy);
  }

  unsigned states_ = 0;
  DenseMap<const BasicBlock*, unsigned> at_end_;
  DenseMap<const Instruction*, unsigned> loaded_in_;
};

}  // namespace

void ShareShadowAddresses(Function& function) {
  const DominatorTree tree(function);
  // For each object, the last translation of its address.
  DenseMap<Value*, Instruction*> shadows;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (Instruction& instruction : make_early_inc_range(*block)) {
      Value* address = nullptr;
      if (!match(&instruction, m_Xor(m_PtrToInt(m_Value(address)),
                                     m_SpecificInt(kShadowMask))) ||
          !instruction.getType()->isIntegerTy(64)) {
        continue;
      }
      APInt offset(64, 0);
      Value* object = address->stripAndAccumulateInBoundsConstantOffsets(
          function.getDataLayout(), offset);
      if (isa<Constant>(object) || !offset.isSignedIntN(32) ||
          object->getType() != address->getType())
        continue;
      IRBuilder<> builder(&instruction);
      Instruction*& shadow = shadows[object];
      if (shadow == nullptr || !tree.dominates(shadow->getParent(), block)) {
        shadow = cast<Instruction>(builder.CreateXor(
            builder.CreatePtrToInt(object, builder.getInt64Ty()), kShadowMask));
      }
      instruction.replaceAllUsesWith(
          offset.isZero() ? shadow
                          : builder.CreateAdd(shadow, builder.getInt(offset)));
      instruction.eraseFromParent();
    }
  }
}

void LoadOriginsLate(Function& function) {
  OriginLoads loads;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    loads.Visit(*block);
  }
  RemoveDeadInstructions(function);
}

}  // namespace origo
