#include "passes/scalar/constant_branches.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/scalar/constant_arithmetic.h"

namespace spvdirect {
namespace {

using spv::Op;

const Block* ConstantTarget(const ModuleIndex& module, const ControlFlow& flow,
                            const Block& block) {
  const Instruction* branch = block.terminator();
  if (branch->opcode() != Op::OpBranchConditional && !block.is_switch())
    return nullptr;
  if (block.successors.size() == 1) return block.successors[0];
  const std::optional<Lanes> selector = ReadConstant(module, In(branch, 0));
  if (!selector) return nullptr;
  if (!block.is_switch())
    return flow.BlockOf(In(branch, (*selector)[0] ? 1 : 2));
  const uint64_t mask =
      NumberTypeOf(module, module.TypeOf(In(branch, 0))).mask();
  for (uint32_t i = 2; i + 1 < branch->NumInOperands(); i += 2) {
    if ((branch->GetInOperand(i).AsLiteralUint64() & mask) == (*selector)[0])
      return flow.BlockOf(In(branch, i + 1));
  }
  return flow.BlockOf(In(branch, 1));
}

// Whether a loop never repeats, and can be straight code.
bool RunsOnce(const ModuleIndex& module, const ControlFlow& flow,
              const Block& header) {
  const Block* latch = header.latch;
  if (latch && ConstantTarget(module, flow, *latch) != header.merge)
    return false;
  return (header.terminator()->opcode() == Op::OpBranch || latch == &header) &&
         (!latch || latch == &header || latch->parent == &header) &&
         IsReachedPlainly(header.merge, header, latch) &&
         (header.continue_target == &header ||
          IsReachedPlainly(header.continue_target, header));
}

}  // namespace

bool IsReachedPlainly(const Block* target, const Block& header,
                      const Block* except) {
  return !Refuses(
      Check::kStructuredExit,
      std::any_of(target->predecessors.begin(), target->predecessors.end(),
                  [&](const Block* from) {
                    return from != &header && from != except && from < target &&
                           (from->parent != &header ||
                            from->terminator()->opcode() != Op::OpBranch);
                  }));
}

const Block* TakenSuccessor(const ModuleIndex& module, const ControlFlow& flow,
                            const Block& block) {
  const Block* taken = ConstantTarget(module, flow, block);
  if (taken == nullptr) return nullptr;
  for (const Block* other : block.successors) {
    // A loop must have its back edge, and a branch to a case needs that case.
    if (other != taken && other <= &block) return nullptr;
    if (block.is_switch() && other != block.merge &&
        !IsReachedPlainly(other, block))
      return nullptr;
  }
  return !block.is_if() || IsReachedPlainly(block.merge, block) ? taken
                                                                : nullptr;
}

bool AwaitsSpecialization(const ModuleIndex& module, const Block& join) {
  const Block* fork = join.dominator;
  return fork->successors.size() > 1 &&
         spvOpcodeIsSpecConstant(module.OpcodeOf(In(fork->terminator(), 0)));
}

bool FoldConstantBranches(Editor& editor, Function& function,
                          const ControlFlow& flow) {
  const ModuleIndex& module = editor.module();
  struct Fold {
    BasicBlock* block;
    Id target;
    bool keeps_merge;
  };
  std::vector<Fold> folds;
  for (const Block& block : flow.blocks()) {
    if (!block.reachable) continue;
    if (block.continue_target && RunsOnce(module, flow, block)) {
      if (block.latch != &block)
        folds.push_back({block.code, block.successors[0]->id(), false});
      if (block.latch)
        folds.push_back({block.latch->code, block.merge->id(), false});
    } else if (const Block* taken = TakenSuccessor(module, flow, block)) {
      const bool keeps_merge =
          block.continue_target ||
          (block.is_switch() && !IsReachedPlainly(block.merge, block));
      if (keeps_merge && block.is_switch() &&
          block.terminator()->NumInOperands() == 2)
        continue;
      folds.push_back({block.code, taken->id(), keeps_merge});
    }
  }
  for (const auto& [block, target, keeps_merge] : folds) {
    Fired(Rewrite::kFoldBranch);
    if (!keeps_merge) {
      SetBranch(editor, *block, target);
    } else if (block->IsLoopHeader()) {
      editor.Morph(block->terminator(), Op::OpBranch, {IdOperand(target)});
    } else {
      SetBreakableScope(editor, *block, target, block->MergeBlockId());
    }
  }
  if (!folds.empty()) RemoveUnreachableBlocks(editor, function);
  return !folds.empty();
}

}  // namespace spvdirect
