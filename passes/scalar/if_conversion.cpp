#include "passes/scalar/if_conversion.h"

#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/scalar/constant_branches.h"
#include "passes/scalar/driver_costs.h"
#include "passes/scalar/simplify.h"

namespace spvdirect {
namespace {

using spv::Op;

// Cost rules: the work that becomes unconditional, and the selects, both in
// operations on one number. A driver knows better whether a longer if pays.
constexpr size_t kMaxSpeculatedWork = 4;
constexpr size_t kMaxSelects = 16;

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
    if (!CanConvert()) return BypassEmptyArm();
    Convert();
    return true;
  }

 private:
  bool CanConvert() const {
    if (merge_.predecessors.size() != 2 ||
        (In(header_.code->GetMergeInst(), 1) &
         uint32_t(spv::SelectionControlMask::DontFlatten)))
      return false;
    size_t work = 0;
    for (const Block* arm : arms_) {
      if (arm != &merge_ && !IsSimpleArm(arm)) return false;
      for (const Instruction* inst : CodeOf(arm)) {
        work += WorkOf(module_, inst);
        if (work > kMaxSpeculatedWork ||
            BehaviorOf(module_, inst) > Behavior::kReadsImage ||
            Refuses(Check::kSpeculation, !CanSpeculate(module_, inst)))
          return false;
      }
    }
    size_t selects = 0;
    for (Instruction* phi = &*merge_.code->begin(); phi->opcode() == Op::OpPhi;
         phi = phi->NextNode()) {
      const Type& type = module_.type(phi->type_id());
      if ((type.depth != 0 && !type.is_vector()) || type.is_struct() ||
          type.holds_handle || type.is_pointer())
        return false;
      // The select would fold to the other input, and keep all the code behind
      // that.
      if (AwaitsSpecialization(module_, merge_) &&
          (module_.IsUndefined(In(phi, 0)) || module_.IsUndefined(In(phi, 2))))
        return false;
      selects += RegistersOf(module_, phi->result_id());
    }
    return selects <= kMaxSelects;
  }

  void Convert() {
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

  bool IsSimpleArm(const Block* arm) const {
    return arm != &merge_ && HasOneEntry(*arm) && arm->parent == &header_ &&
           !arm->merge && arm->code->begin()->opcode() != Op::OpPhi &&
           arm->terminator()->opcode() == Op::OpBranch &&
           arm->successors[0] == &merge_;
  }

  std::vector<Instruction*> CodeOf(const Block* arm) const {
    std::vector<Instruction*> code;
    for (Instruction& inst : *arm->code) {
      if (arm == &merge_) break;
      if (!inst.IsBlockTerminator() && !module_.IsDebug(&inst))
        code.push_back(&inst);
    }
    return code;
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const Block& header_;
  const Block& merge_;
  const Block* arms_[2];
};

}  // namespace

bool ConvertIfs(Editor& editor, Function& function, const ControlFlow& flow) {
  bool changed = false;
  for (const Block& block : flow.blocks()) {
    if (block.reachable && block.is_if())
      changed |= IfConverter(editor, flow, block).Run();
  }
  if (changed) editor.RemoveKilledBlocks(function);
  return changed;
}

}  // namespace spvdirect
