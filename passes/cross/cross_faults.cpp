#include "passes/cross/cross_faults.h"

#include <unordered_map>
#include <unordered_set>

#include "passes/ir/builder.h"
#include "passes/ir/control_flow.h"
#include "source/operand.h"

namespace spvdirect {
namespace {

using spv::Op;

// Longer chains of aliases are left alone, so that their clones stay few.
constexpr int kMaxAliasChain = 8;

class FaultAvoider {
 public:
  FaultAvoider(Editor& editor, Function& function)
      : editor_(editor), module_(editor.module()), flow_(function) {}

  bool Run() {
    for (Point at = 0; at < flow_.end(); ++at) {
      Instruction* inst = flow_.At(at);
      if (inst->opcode() == Op::OpPhi || module_.IsDebug(inst)) continue;
      if (!IsAlias(*inst)) RepeatAliases(inst, flow_.BlockAt(at));
      if (IsMistakenForTable(*inst)) CopyOperand(inst, 0);
      if (ModifiesValueOfEachIteration(*inst, at)) CopyOperand(inst, 1);
    }
    for (Point at = flow_.end(); at-- > 0;) {
      Instruction* alias = flow_.At(at);
      if (repeated_.count(alias) && !module_.HasUses(alias->result_id()))
        editor_.Kill(alias);
    }
    return changed_;
  }

 private:
  // SPIRV-Cross takes an array whose only store is of a constant for a lookup
  // table, and drops the store. It does so for a pointer parameter too, whose
  // caller then never gets the value.
  bool IsMistakenForTable(const Instruction& inst) const {
    return inst.opcode() == Op::OpStore &&
           module_.OpcodeOf(In(&inst, 0)) == Op::OpFunctionParameter &&
           module_.IsConstant(In(&inst, 1)) &&
           module_.TypeOfValue(In(&inst, 1)).is_array();
  }

  // SPIRV-Cross performs an OpCompositeInsert in place, in its operand's
  // variable, even if the next iteration of a loop needs the old value.
  bool ModifiesValueOfEachIteration(const Instruction& inst, Point at) const {
    if (inst.opcode() != Op::OpCompositeInsert) return false;
    const Instruction* composite = module_.Def(In(&inst, 1));
    return flow_.Contains(composite) && composite->opcode() != Op::OpUndef &&
           flow_.InLoopWithout(at, flow_.PointOf(composite));
  }

  void CopyOperand(Instruction* inst, uint32_t operand) {
    const Id original = In(inst, operand);
    const Id copy = Builder(editor_, inst)
                        .Emit(Op::OpCopyObject, module_.TypeOf(original),
                              {IdOperand(original)});
    if (module_.Decorated(original, spv::Decoration::RelaxedPrecision) &&
        !module_.IsLogicalPointer(original)) {
      editor_.Decorate(copy, spv::Decoration::RelaxedPrecision);
    }
    editor_.SetOperand(inst, operand, copy);
    changed_ = true;
  }

  // An alias is an instruction that SPIRV-Cross prints again at each use,
  // without checking that its operands are in scope there.
  bool IsAlias(const Instruction& inst) const {
    return inst.opcode() == Op::OpImageTexelPointer ||
           inst.opcode() == Op::OpImage ||
           inst.opcode() == Op::OpSampledImage ||
           (inst.opcode() == Op::OpCopyObject &&
            module_.type(inst.type_id()).holds_handle &&
            module_.type(inst.type_id()).depth == 0);
  }

  bool IsShortChain(const Instruction& alias, int links = 1) const {
    return links <= kMaxAliasChain &&
           alias.WhileEachInId([&](const Id* operand) {
             const Instruction& def = *module_.Def(*operand);
             return !IsAlias(def) || IsShortChain(def, links + 1);
           });
  }

  // Null unless `alias` is in the function's original code or made by Repeat.
  const Block* BlockOf(const Instruction* alias) const {
    if (flow_.Contains(alias)) return flow_.BlockAt(flow_.PointOf(alias));
    const auto found = block_of_repeat_.find(alias);
    return found == block_of_repeat_.end() ? nullptr : found->second;
  }

  // Clones the aliases that `user` depends on into its block.
  void RepeatAliases(Instruction* user, const Block* block) {
    for (uint32_t i = 0; i < user->NumInOperands(); ++i) {
      if (!spvIsInIdType(user->GetInOperand(i).type)) continue;
      Instruction* alias = module_.Def(In(user, i));
      if (!alias || !IsAlias(*alias) || !BlockOf(alias) ||
          !IsShortChain(*alias))
        continue;
      if (BlockOf(alias) != block) {
        editor_.SetOperand(user, i, Repeat(alias, user, block));
      } else {
        RepeatAliases(alias, block);
      }
    }
  }

  Id Repeat(const Instruction* alias, Instruction* before, const Block* block) {
    const Id repeat =
        Builder(editor_, before)
            .Emit(alias->opcode(), alias->type_id(), InOperands(alias));
    editor_.CopyDecorationsToRepeat(alias->result_id(), repeat);
    block_of_repeat_[module_.Def(repeat)] = block;
    RepeatAliases(module_.Def(repeat), block);
    repeated_.insert(alias);
    changed_ = true;
    return repeat;
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const ControlFlow flow_;
  std::unordered_set<const Instruction*> repeated_;
  std::unordered_map<const Instruction*, const Block*> block_of_repeat_;
  bool changed_ = false;
};

}  // namespace

bool AvoidSpirvCrossFaults(Editor& editor) {
  bool changed = false;
  for (Function* function : editor.module().Functions()) {
    if (!function->IsDeclaration())
      changed |= FaultAvoider(editor, *function).Run();
  }
  return changed;
}

}  // namespace spvdirect
