#include "passes/scalar/tidy_blocks.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/scalar/constant_branches.h"
#include "passes/scalar/simplify.h"

namespace spvdirect {
namespace {

using spv::Op;

// How many instructions one if-conversion may make unconditional.
const size_t kMaxSpeculated = getenv("SPEC") ? atoi(getenv("SPEC")) : 4;
// Each round can flatten one more level of nested ifs.
constexpr int kMaxTidyRounds = 8;

bool HasOneEntry(const Block& block) {
  return block.predecessors.size() == 1 && block.dead_predecessors.empty();
}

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

// An if whose arms are single blocks, or none, that join at its merge block.
class IfConverter {
 public:
  IfConverter(Editor& editor, const ControlFlow& flow, const Block& header)
      : editor_(editor),
        module_(editor.module()),
        header_(header),
        merge_(*header.merge),
        arms_{flow.BlockOf(In(header.terminator(), 1)),
              flow.BlockOf(In(header.terminator(), 2))} {}

  bool Run() {
    if (merge_.latch || !merge_.dead_predecessors.empty() ||
        merge_.is_continue_target || arms_[0] == arms_[1])
      return false;
    return CanConvert() ? Convert() : BypassEmptyArm();
  }

 private:
  bool IsSimpleArm(const Block* arm) const {
    return arm != &merge_ && HasOneEntry(*arm) && arm->parent == &header_ &&
           !arm->merge && arm->code->begin()->opcode() != Op::OpPhi &&
           arm->terminator()->opcode() == Op::OpBranch &&
           arm->successors[0] == &merge_;
  }

  std::vector<Instruction*> CodeOf(const Block* arm) const {
    std::vector<Instruction*> code;
    for (Instruction& inst : *arm->code) {
      if (arm == &merge_ || code.size() > kMaxSpeculated) break;
      if (!inst.IsBlockTerminator() && !module_.IsDebug(&inst))
        code.push_back(&inst);
    }
    return code;
  }

  bool CanConvert() const {
    if (In(header_.code->GetMergeInst(), 1) &
        uint32_t(spv::SelectionControlMask::DontFlatten))
      return false;
    if (getenv("NOIFC")) return false;
    size_t speculated = 0;
    for (const Block* arm : arms_) {
      if (arm != &merge_ && !IsSimpleArm(arm)) return false;
      for (const Instruction* inst : CodeOf(arm)) {
        if (++speculated > kMaxSpeculated ||
            BehaviorOf(module_, inst) > Behavior::kReadsImage ||
            Refuses(Check::kSpeculation, !CanSpeculate(module_, inst))) {
          return false;
        }
      }
    }
    for (Instruction* phi = &*merge_.code->begin(); phi->opcode() == Op::OpPhi;
         phi = phi->NextNode()) {
      const Type& type = module_.type(phi->type_id());
      if ((type.depth != 0 && !type.is_vector()) || type.is_struct() ||
          type.holds_handle || type.is_pointer())
        return false;
    }
    return merge_.predecessors.size() == 2;
  }

  bool Convert() {
    Fired(Rewrite::kConvertIf);
    Instruction* end = header_.code->GetMergeInst();
    const Id condition = In(header_.terminator(), 0);
    for (const Block* arm : arms_) {
      for (Instruction* inst : CodeOf(arm)) editor_.MoveBefore(inst, end);
    }
    const Id if_true = (arms_[0] == &merge_ ? header_ : *arms_[0]).id();
    while (merge_.code->begin()->opcode() == Op::OpPhi) {
      Instruction* phi = &*merge_.code->begin();
      const uint32_t first = In(phi, 1) == if_true ? 0 : 2;
      const Id select =
          Builder(editor_, header_.terminator())
              .Select(condition, In(phi, first), In(phi, 2 - first));
      if (module_.Decorated(phi->result_id(),
                            spv::Decoration::RelaxedPrecision))
        editor_.Decorate(select, spv::Decoration::RelaxedPrecision);
      ReplaceValue(editor_, phi, select);
    }
    SetBranch(editor_, *header_.code, merge_.id());
    for (const Block* arm : arms_) {
      if (arm != &merge_) editor_.Kill(*arm->code);
    }
    return true;
  }

  bool BypassEmptyArm() {
    if (arms_[0] == &merge_ || arms_[1] == &merge_) return false;
    for (const Block* arm : arms_) {
      if (!IsSimpleArm(arm) || !CodeOf(arm).empty()) continue;
      Retarget(editor_, *header_.code, arm->id(), merge_.id());
      ReplacePhiParent(editor_, arm->id(), header_.id());
      editor_.Kill(*arm->code);
      return true;
    }
    return false;
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const Block& header_;
  const Block& merge_;
  const Block* arms_[2];
};

bool ConvertIfs(Editor& editor, Function& function, const ControlFlow& flow) {
  bool changed = false;
  for (const Block& block : flow.blocks()) {
    if (!block.reachable || !block.merge || !block.is_if()) continue;
    changed |= IfConverter(editor, flow, block).Run();
  }
  if (changed) editor.RemoveKilledBlocks(function);
  return changed;
}

}  // namespace

bool TidyBlocks(Editor& editor, Function& function) {
  if (function.end() - function.begin() == 1) return false;
  bool changed = false;
  std::optional<ControlFlow> flow(std::in_place, function);
  const auto apply = [&](bool (*step)(Editor&, Function&, const ControlFlow&)) {
    if (!step(editor, function, *flow)) return false;
    flow.emplace(function);
    return changed = true;
  };
  for (int round = 0; round < kMaxTidyRounds; ++round) {
    const bool folded = apply(FoldConstantBranches);
    apply(MergeBlocks);
    if (!apply(ConvertIfs) && !folded) break;
  }
  if (changed) editor.SortBlocks(function, *flow);
  return changed;
}

}  // namespace spvdirect
