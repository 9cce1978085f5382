#include "passes/stock/guards.h"

#include <algorithm>
#include <utility>

#include "passes/ir/builder.h"
#include "passes/ir/debug_info.h"
#include "passes/ir/negative_indices.h"
#include "passes/stock/pointer_shields.h"

namespace spvdirect {
namespace {

using spv::Op;

bool IsStorageOnlyInteger(const ModuleIndex& module, Id type) {
  if (module.type(type).opcode == Op::OpTypeVector) {
    type = module.PartType(type, 0);
  }
  const Type& scalar = module.type(type);
  return scalar.is_integer() && scalar.width < 32 &&
         !module.context()->get_feature_mgr()->HasCapability(
             scalar.width == 8 ? spv::Capability::Int8
                               : spv::Capability::Int16);
}

Id Widened(Editor& editor, Id constant) {
  const ModuleIndex& module = editor.module();
  Declarations& declarations = editor.declarations();
  const Type& type = module.TypeOfValue(constant);
  if (type.is_integer()) {
    return declarations.Integer(declarations.Unsigned(),
                                module.Integer(constant).value_or(0));
  }
  const Id vector = declarations.Vector(declarations.Unsigned(), type.length);
  if (module.OpcodeOf(constant) == Op::OpConstantNull) {
    return declarations.Null(vector);
  }
  std::vector<Id> parts;
  module.Def(constant)->ForEachInId(
      [&](const Id* part) { parts.push_back(Widened(editor, *part)); });
  return declarations.Composite(vector, parts);
}

// The folder of SPIRV-Tools 2025.1 makes constants of 8- and 16-bit types that
// a module may only store and convert. They become conversions again.
bool UnfoldNarrowConstants(Editor& editor) {
  const ModuleIndex& module = editor.module();
  std::vector<Instruction*> constants;
  for (Instruction& inst : module.context()->types_values()) {
    if ((inst.opcode() == Op::OpConstant ||
         inst.opcode() == Op::OpConstantComposite ||
         inst.opcode() == Op::OpConstantNull) &&
        IsStorageOnlyInteger(module, inst.type_id())) {
      constants.push_back(&inst);
    }
  }
  // A vector comes after its components, and goes first.
  for (auto constant = constants.rbegin(); constant != constants.rend();
       ++constant) {
    const Id id = (*constant)->result_id();
    for (const Use& use : module.Uses(id)) {
      editor.SetOperand(use.user, use.operand,
                        Builder(editor, use.user)
                            .Emit(Op::OpSConvert, module.TypeOf(id),
                                  {IdOperand(Widened(editor, id))}));
    }
    editor.Kill(*constant);
  }
  return !constants.empty();
}

// Merging returns splits the entry block, where this instruction must stay.
bool MoveDebugDefinitionsToEntry(const ModuleIndex& module) {
  bool moved = false;
  for (Function* function : module.Functions()) {
    for (const Use& use : module.DebugUses(function->result_id())) {
      Instruction* start = AfterVariables(*function);
      if (!module.IsDebug(use.user, kDebugFunctionDefinition) ||
          use.user == start) {
        continue;
      }
      use.user->InsertBefore(start);
      moved = true;
    }
  }
  return moved;
}

// Reducing a load's size adds a chain that lacks the NonUniform of its base.
bool RestoreNonUniform(Workspace& workspace) {
  const ModuleIndex& module = workspace.module();
  if (!module.context()->get_feature_mgr()->HasCapability(
          spv::Capability::ShaderNonUniform)) {
    return false;
  }
  bool changed = false;
  for (Function* function : module.Functions()) {
    changed |= workspace.Flatten(*function);
  }
  return changed;
}

bool IsReplaceableResource(const ModuleIndex& module, const Instruction* inst) {
  const Op opcode = inst->opcode();
  return (opcode == Op::OpFunctionParameter || opcode == Op::OpFunctionCall ||
          (opcode == Op::OpLoad && module.PointsToOwnMemory(In(inst, 0)))) &&
         module.type(inst->type_id()).holds_handle &&
         !module.PointsToOwnMemory(inst->result_id());
}

}  // namespace

bool DropRepeatedDebugDefinitions(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool dropped = false;
  for (Function* function : module.Functions()) {
    bool is_defined = false;
    for (const Use& use : module.DebugUses(function->result_id())) {
      if (module.IsDebug(use.user, kDebugFunctionDefinition) &&
          std::exchange(is_defined, true)) {
        editor.Kill(use.user);
        dropped = true;
      }
    }
  }
  return dropped;
}

bool ShieldNonUniformResources(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool shielded = false;
  for (Function* function : module.Functions()) {
    function->ForEachInst([&](Instruction* inst) {
      const Id id = inst->result_id();
      if (!IsReplaceableResource(module, inst) || !module.HasUses(id) ||
          !module.Decorated(id, spv::Decoration::NonUniform)) {
        return;
      }
      const std::vector<Use> uses = module.Uses(id);
      const Id copy =
          Builder(editor, inst->opcode() == Op::OpFunctionParameter
                              ? AfterVariables(*function)
                              : inst->NextNode())
              .Emit(Op::OpCopyObject, inst->type_id(), {IdOperand(id)});
      editor.Decorate(copy, spv::Decoration::NonUniform);
      for (const Use& use : uses)
        editor.SetOperand(use.user, use.operand, copy);
      shielded = true;
    });
  }
  return shielded;
}

bool StockGuards::Shield(Workspace& workspace) {
  const bool changed = ShieldPointers(workspace.editor);
  has_shields_ |= changed;
  return changed;
}

bool StockGuards::Raise(Workspace& workspace) {
  HideNonWritable(workspace);
  volatile_loads_ = FindVolatileLoads(workspace.module());
  return !non_writable_.empty();
}

bool StockGuards::Lower(Workspace& workspace) {
  for (Id variable : non_writable_) {
    if (workspace.module().Def(variable)) {
      workspace.editor.Decorate(variable, spv::Decoration::NonWritable);
    }
  }
  bool changed = !non_writable_.empty();
  changed |= has_shields_ && UnshieldPointers(workspace.editor);
  changed |= MoveDebugDefinitionsToEntry(workspace.module());
  changed |= LowerNegativeIndices(workspace.editor);
  changed |= UnfoldNarrowConstants(workspace.editor);
  return RestoreNonUniform(workspace) || changed;
}

// Redundancy elimination takes two loads of a NonWritable variable to be equal,
// though the buffer may be written between them through another binding.
void StockGuards::HideNonWritable(Workspace& workspace) {
  const ModuleIndex& module = workspace.module();
  std::vector<Instruction*> decorations;
  for (Instruction& inst : module.context()->annotations()) {
    if (inst.opcode() != Op::OpDecorate ||
        spv::Decoration(In(&inst, 1)) != spv::Decoration::NonWritable ||
        !module.IsGlobalVariable(In(&inst, 0))) {
      continue;
    }
    const RootInfo& root = workspace.facts.aliasing.Root(In(&inst, 0));
    if (!root.read_only() && !root.owned) decorations.push_back(&inst);
  }
  for (Instruction* decoration : decorations) {
    non_writable_.push_back(In(decoration, 0));
    module.context()->KillInst(decoration);
  }
}

}  // namespace spvdirect
