#include "passes/resources/leftovers.h"

#include <algorithm>
#include <vector>

#include "passes/resources/resource_types.h"
#include "source/opt/reflect.h"

namespace spvdirect {
namespace {

using spv::Op;

void DeleteUnreadParameters(Editor& editor, Function& function,
                            const std::unordered_set<Id>& declarations) {
  const ModuleIndex& module = editor.module();
  const std::vector<Instruction*> parameters = Parameters(function);
  bool changed = false;
  for (size_t i = parameters.size(); i-- > 0;) {
    const Id id = parameters[i]->result_id();
    if (!declarations.count(id) || module.HasUses(id)) continue;
    editor.KillParameter(function, parameters[i]);
    for (Instruction* call : CallsTo(module, function.result_id())) {
      Operands operands = InOperands(call);
      operands.erase(operands.begin() + 1 + i);
      editor.SetOperands(call, std::move(operands));
    }
    changed = true;
  }
  if (changed) SetSignature(editor, function, function.type_id());
}

// The types that legal code has no use for, with the constants of those types.
std::vector<Instruction*> FindSuspectDeclarations(const ModuleIndex& module,
                                                  bool with_variable_pointers) {
  std::vector<Instruction*> suspects;
  std::unordered_set<Id> with_resource;
  std::unordered_set<Id> suspect;
  for (Instruction& inst : module.context()->types_values()) {
    const Id id = inst.result_id();
    const Op opcode = inst.opcode();
    if (id == 0 || opcode == Op::OpVariable ||
        !module.type(inst.type_id() ? inst.type_id() : id).holds_resource ||
        opcode == Op::OpExtInst)
      continue;
    bool has_resource = false;
    bool is_suspect = suspect.count(inst.type_id());
    ForEachIdOperand(&inst, [&](uint32_t, Id part) {
      has_resource |= with_resource.count(part) != 0;
      is_suspect |= suspect.count(part) != 0;
    });
    if (IsRestrictedType(module, id) ||
        (with_variable_pointers && opcode == Op::OpTypePointer) ||
        (has_resource && opcode != Op::OpTypeFunction))
      with_resource.insert(id);
    is_suspect |=
        has_resource &&
        (opcode == Op::OpTypeStruct ||
         (opcode == Op::OpTypePointer && module.PointsToOwnMemory(id)));
    is_suspect |= (opcode == Op::OpUndef || opcode == Op::OpConstantNull) &&
                  with_resource.count(inst.type_id());
    if (!is_suspect) continue;
    suspect.insert(id);
    suspects.push_back(&inst);
  }
  return suspects;
}

}  // namespace

void DeleteUnreadCodes(Workspace& workspace,
                       const std::unordered_set<Id>& declarations) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = editor.module();
  workspace.RemoveDeadCode();
  for (Function* function : CallGraph(module).bottom_up()) {
    if (!module.FunctionOf(function->result_id())) continue;
    DeleteUnreadParameters(editor, *function, declarations);
    workspace.RemoveDeadCode();
  }
  std::vector<Instruction*> unread;
  for (Instruction& inst : editor.context()->types_values()) {
    if (declarations.count(inst.result_id()) &&
        module.AllUses(inst.result_id(), [](const Use& use) {
          return use.user->opcode() == Op::OpStore && use.operand == 0;
        }))
      unread.push_back(&inst);
  }
  for (Instruction* variable : unread) {
    for (const Use& use : module.Uses(variable->result_id()))
      editor.Kill(use.user);
    editor.Kill(variable);
  }
  workspace.RemoveDeadCode();
}

bool DeleteResourceAggregateTypes(Editor& editor, bool only_for_structs) {
  const ModuleIndex& module = editor.module();
  const std::vector<Instruction*> suspects =
      FindSuspectDeclarations(module, !only_for_structs);
  if (std::none_of(
          suspects.begin(), suspects.end(), [&](const Instruction* inst) {
            return !only_for_structs || inst->opcode() == Op::OpTypeStruct;
          }))
    return false;

  // The index has no uses by types.
  std::unordered_map<Id, int> references;
  const auto count = [&](const Instruction* inst, int step) {
    references[inst->type_id()] += step;
    ForEachIdOperand(inst, [&](uint32_t, Id id) { references[id] += step; });
  };
  for (const Instruction& inst : editor.context()->types_values())
    count(&inst, 1);
  for (const Function* function : module.Functions()) {
    function->ForEachInst([&](const Instruction* inst) {
      if (!module.IsDebug(inst)) count(inst, 1);
    });
  }
  bool changed = false;
  for (auto inst = suspects.rbegin(); inst != suspects.rend(); ++inst) {
    if (references[(*inst)->result_id()] != 0) continue;
    count(*inst, -1);
    editor.Kill(*inst);
    changed = true;
  }
  return changed;
}

}  // namespace spvdirect
