#include "tools/pass/msan_checks.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "tools/pass/ir.h"

namespace origo {
namespace {

using namespace llvm;                // NOLINT(google-build-using-namespace)
using namespace llvm::PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr int kMaxDepth = 8;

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

// Where an ordering of two values is exact, its shadow is the difference of two
// more comparisons: of one value's least with the other's most, and back.
// Returns the shadow of the one value that is not a constant.
Value* ShadowOfOrdered(Value* shadow) {
  Instruction* first = nullptr;
  Instruction* second = nullptr;
  if (!match(shadow, m_Xor(m_Instruction(first), m_Instruction(second))) ||
      !isa<ICmpInst>(first) || !isa<ICmpInst>(second) ||
      cast<ICmpInst>(first)->getPredicate() !=
          cast<ICmpInst>(second)->getPredicate()) {
    return nullptr;
  }
  Value* value = nullptr;
  Value* bits = nullptr;
  if (first->getOperand(1) != second->getOperand(1) ||
      !match(second->getOperand(0), m_Or(m_Value(value), m_Value(bits))) ||
      !match(first->getOperand(0),
             m_And(m_Specific(value), m_Not(m_Specific(bits))))) {
    return nullptr;
  }
  return bits;
}

// Goes around that work when the value is wholly initialised.
void SkipExactCheck(BasicBlock& report, Value* bits) {
  BasicBlock* before = report.getSinglePredecessor();
  BasicBlock* after = report.getSingleSuccessor();
  BasicBlock* exact = before->splitBasicBlock(before->getTerminator());
  Instruction* jump = before->getTerminator();
  IRBuilder<> builder(jump);
  builder.CreateCondBr(builder.CreateIsNotNull(bits), exact, after,
                       Unlikely(report.getContext()));
  jump->eraseFromParent();
}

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

void SkipExactChecks(Function& function) {
  for (BasicBlock& block : function) {
    Value* shadow = CheckedShadow(block);
    Value* bits = shadow != nullptr ? ShadowOfOrdered(shadow) : nullptr;
    if (bits != nullptr && block.getSingleSuccessor()->phis().empty())
      SkipExactCheck(block, bits);
  }
}

}  // namespace origo
