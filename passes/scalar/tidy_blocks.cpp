#include "passes/scalar/tidy_blocks.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/scalar/common_arms.h"
#include "passes/scalar/constant_branches.h"
#include "passes/scalar/if_conversion.h"
#include "passes/scalar/simplify.h"

namespace spvdirect {
namespace {

using spv::Op;

// Each round can flatten one more level of nested ifs.
constexpr int kMaxTidyRounds = 8;

// Whether `next`, which only the code of `head` branches to, can become part of
// it.
bool CanAbsorb(const Block& head, const Block& next) {
  // Invocations join again at a merge block: one that breaks out of a loop is
  // alone in its block, and no longer at the loop's merge block.
  if (!HasOneEntry(next) || Refuses(Check::kMergeBlockJoins, next.is_merge))
    return false;
  if (head.continue_target) {
    const Op end = next.terminator()->opcode();
    return !next.merge && !next.is_continue_target &&
           (end == Op::OpBranch || end == Op::OpBranchConditional);
  }
  return !next.is_continue_target ||
         (!head.is_merge && !head.is_continue_target &&
          head.parent == next.parent);
}

void Absorb(Editor& editor, BasicBlock& head, BasicBlock& next) {
  Fired(Rewrite::kMergeBlocks);
  Instruction* loop_merge = head.GetLoopMergeInst();
  editor.Kill(head.terminator());
  while (next.begin() != next.end()) {
    Instruction* inst = &*next.begin();
    if (inst->opcode() == Op::OpPhi) {
      if (ReplaceValue(editor, inst, In(inst, 0))) continue;
      editor.Morph(inst, Op::OpCopyObject, {IdOperand(In(inst, 0))});
    }
    editor.MoveToEnd(inst, head);
  }
  if (loop_merge) editor.MoveBefore(loop_merge, head.terminator());
  editor.Replace(next.id(), head.id());
  editor.Kill(next);
}

bool MergeBlocks(Editor& editor, Function& function, const ControlFlow& flow) {
  // Planned first, since merging changes the terminators that the rules look
  // at.
  std::vector<std::pair<BasicBlock*, BasicBlock*>> merges;
  std::vector<bool> is_absorbed(flow.blocks().size());
  for (const Block& head : flow.blocks()) {
    if (!head.reachable || is_absorbed[flow.IndexOf(&head)]) continue;
    for (const Block* last = &head;
         last->terminator()->opcode() == Op::OpBranch &&
         CanAbsorb(head, *last->successors[0]);) {
      last = last->successors[0];
      is_absorbed[flow.IndexOf(last)] = true;
      merges.emplace_back(head.code, last->code);
    }
  }
  for (const auto& [head, next] : merges) Absorb(editor, *head, *next);
  if (!merges.empty()) editor.RemoveKilledBlocks(function);
  return !merges.empty();
}

}  // namespace

bool TidyBlocks(Editor& editor, const ModuleFacts& facts, Function& function) {
  if (function.end() - function.begin() == 1) return false;
  bool changed = false;
  std::optional<ControlFlow> flow(std::in_place, function);
  const auto note = [&](bool step_changed) {
    if (!step_changed) return false;
    flow.emplace(function);
    return changed = true;
  };
  for (int round = 0; round < kMaxTidyRounds; ++round) {
    const bool folded = note(FoldConstantBranches(editor, function, *flow));
    note(MergeBlocks(editor, function, *flow));
    note(HoistCommonCode(editor, facts, *flow));
    if (!note(ConvertIfs(editor, function, *flow)) && !folded) break;
  }
  if (changed) editor.SortBlocks(function, *flow);
  return changed;
}

}  // namespace spvdirect
