#include "passes/size/signatures.h"

#include <algorithm>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"
#include "passes/ir/cloner.h"

namespace spvdirect {
namespace {

using spv::Op;

// The constant or global variable that all of `calls` have as that operand, or
// 0. An undefined value agrees with any constant.
Id CommonArgument(const ModuleIndex& module,
                  const std::vector<Instruction*>& calls, uint32_t operand) {
  Id common = 0;
  for (const Instruction* call : calls) {
    const Id argument = In(call, operand);
    if (module.IsLogicalPointer(argument)) {
      if (!module.IsGlobalVariable(argument)) return 0;
    } else if (module.IsUndefined(argument)) {
      continue;
    } else if (!module.IsConstant(argument)) {
      return 0;
    }
    if (common != 0 && common != argument) return 0;
    common = argument;
  }
  return common;
}

}  // namespace

bool CanChangeSignature(const ModuleIndex& module, const CallGraph& graph,
                        Function& function) {
  const Id id = function.result_id();
  return !function.IsDeclaration() && module.HasUses(id) &&
         !graph.IsRecursive(id) &&
         !Refuses(Check::kSignatureFixed, IsExternal(module, id));
}

bool PropagateArguments(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  const std::vector<Instruction*> calls = CallsTo(module, function.result_id());
  bool changed = false;
  uint32_t operand = 0;
  for (const Instruction* parameter : Parameters(function)) {
    const Id id = parameter->result_id();
    const Id argument = CommonArgument(module, calls, ++operand);
    if (argument == 0 || !module.HasUses(id) ||
        module.TypeOf(argument) != parameter->type_id() ||
        Refuses(Check::kParameterQualifier,
                !module.HasQualifiersOf(argument, id))) {
      continue;
    }
    Fired(Rewrite::kPropagateArgument);
    editor.Replace(id, argument);
    changed = true;
  }
  return changed;
}

bool DropUnusedParameters(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  const std::vector<Instruction*> parameters = Parameters(function);
  std::vector<uint32_t> kept_operands;
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    if (module.HasUses(parameters[i]->result_id())) {
      kept_operands.push_back(i + 1);
    } else {
      Fired(Rewrite::kDropParameter);
      editor.KillParameter(function, parameters[i]);
    }
  }
  if (kept_operands.size() == parameters.size()) return false;
  SetSignature(editor, function, function.type_id());
  for (Instruction* call : CallsTo(module, function.result_id())) {
    Operands operands{call->GetInOperand(0)};
    for (uint32_t operand : kept_operands)
      operands.push_back(call->GetInOperand(operand));
    editor.SetOperands(call, std::move(operands));
  }
  return true;
}

bool DropUnusedResult(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  if (module.type(function.type_id()).opcode == Op::OpTypeVoid) return false;
  const std::vector<Instruction*> calls = CallsTo(module, function.result_id());
  if (std::any_of(calls.begin(), calls.end(), [&](const Instruction* call) {
        return module.HasUses(call->result_id());
      })) {
    return false;
  }
  Fired(Rewrite::kDropResult);
  const Id nothing = editor.declarations().Void();
  SetSignature(editor, function, nothing);
  for (BasicBlock& block : function) {
    if (block.terminator()->IsReturn())
      editor.Morph(block.terminator(), Op::OpReturn, {});
  }
  // A new call has none of the decorations and debug uses of the old result.
  for (Instruction* call : calls) {
    Builder(editor, call).Emit(Op::OpFunctionCall, nothing, InOperands(call));
    editor.Kill(call);
  }
  return true;
}

}  // namespace spvdirect
