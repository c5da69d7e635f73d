#include "tools/pass/msan_checks.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include <utility>
#include <vector>

#include "runtime/cache/shadow_layout.h"
#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;                // NOLINT(google-build-using-namespace)
using namespace llvm::PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr int kMaxDepth = 8;

bool Calls(const Instruction& instruction, StringRef prefix) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call != nullptr && call->getCalledFunction() != nullptr &&
         call->getCalledFunction()->getName().starts_with(prefix);
}

// The shadow that decides whether `block` runs, if all it does is report.
Value* CheckedShadow(BasicBlock& block) {
  BasicBlock* before = block.getSinglePredecessor();
  BasicBlock* after = block.getSingleSuccessor();
  Value* shadow = nullptr;
  if (before == nullptr || after == nullptr || !after->hasNPredecessors(2) ||
      !match(
          before->getTerminator(),
          m_Br(m_Value(shadow), m_SpecificBB(&block), m_SpecificBB(after))) ||
      none_of(block, [](const Instruction& each) {
        return Calls(each, kReadFunction);
      })) {
    return nullptr;
  }
  return shadow;
}

// Replaces `shadow`, and what it is made of, by zero from `start` on.
void AssumeZero(Value* shadow, const BasicBlock* start,
                const DominatorTree& tree, int depth) {
  if (isa<Constant>(shadow) || depth == kMaxDepth) return;
  shadow->replaceUsesWithIf(
      Constant::getNullValue(shadow->getType()), [&](const Use& use) {
        const auto* user = cast<Instruction>(use.getUser());
        const auto* phi = dyn_cast<PHINode>(user);
        return tree.dominates(
            start, phi ? phi->getIncomingBlock(use) : user->getParent());
      });
  const auto* made = dyn_cast<Instruction>(shadow);
  if (made == nullptr) return;
  const auto* compare = dyn_cast<ICmpInst>(made);
  if (made->getOpcode() == Instruction::Or || isa<ZExtInst, SExtInst>(made) ||
      (compare != nullptr && compare->getPredicate() == ICmpInst::ICMP_NE &&
       match(compare->getOperand(1), m_Zero()))) {
    for (Value* part : made->operands())
      AssumeZero(part, start, tree, depth + 1);
  }
}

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
    return CopyChain(original, user);
  }

  // The load, and the arithmetic from the shadow's address to its own.
  static Value* CopyChain(Instruction* original, Instruction& user) {
    Instruction* copy = original->clone();
    auto* source = dyn_cast<Instruction>(original->getOperand(0));
    if (source != nullptr && original->getOpcode() != Instruction::Add) {
      copy->setOperand(0, CopyChain(source, user));
    }
    return IRBuilder<>(&user).Insert(copy);
  }

  unsigned states_ = 0;
  DenseMap<const BasicBlock*, unsigned> at_end_;
  DenseMap<const Instruction*, unsigned> loaded_in_;
};

}  // namespace

void DropRepeatedChecks(Function& function) {
  const DominatorTree tree(function);
  const SimplifyQuery query(function.getDataLayout());
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (Instruction& instruction : *block) {
      if (instruction.use_empty() ||
          !isa<BinaryOperator, CastInst, ICmpInst, SelectInst, PHINode>(
              instruction) ||
          none_of(instruction.operands(),
                  [](Value* each) { return match(each, m_Zero()); })) {
        continue;
      }
      if (Value* simpler = simplifyInstruction(&instruction, query)) {
        instruction.replaceAllUsesWith(simpler);
      }
    }
    if (Value* shadow = CheckedShadow(*block)) {
      AssumeZero(shadow, block->getSingleSuccessor(), tree, 0);
    }
  }
  removeUnreachableBlocks(function);  // It folds constant branches too.
}

void LoadOriginsLate(Function& function) {
  OriginLoads loads;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    loads.Visit(*block);
  }
  RemoveDeadInstructions(function);
}

}  // namespace origo
