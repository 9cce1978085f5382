#include "passes/size/redundant_calls.h"

#include <algorithm>
#include <map>
#include <vector>

#include "passes/analysis/function_analysis.h"
#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/scalar/simplify.h"

namespace spvdirect {

void SummarizeForCallers(ModuleFacts& facts, Function& function) {
  FunctionAnalysis analysis(facts, function);
  FunctionSummary summary = Summarize(analysis);
  // A loop, here or in a caller, may be waiting for such a load to change.
  summary.removable &= function.WhileEachInst([&](const Instruction* inst) {
    return !MayPollWorkgroupMemory(facts.module, inst);
  });
  facts.summaries[function.result_id()] = std::move(summary);
}

bool DeleteUnusedCalls(Workspace& workspace, Function& function) {
  const std::vector<Instruction*> calls = CallsIn(function);
  workspace.editor.maybe_dead().clear();
  for (const Instruction* call : calls)
    workspace.editor.MarkMaybeDead(call->result_id());
  workspace.RemoveDeadCode();
  return std::any_of(calls.begin(), calls.end(), [](const Instruction* call) {
    return !call->IsInAList();
  });
}

bool ReuseCalls(Workspace& workspace, Function& function) {
  const ModuleIndex& module = workspace.module();
  const auto is_pure_call = [&](const Instruction* inst) {
    if (inst->opcode() != spv::Op::OpFunctionCall) return false;
    const FunctionSummary* callee = workspace.facts.SummaryOf(In(inst, 0));
    return callee && callee->movable &&
           !module.type(inst->type_id()).holds_resource;
  };
  const std::vector<Instruction*> calls = CallsIn(function);
  if (std::count_if(calls.begin(), calls.end(), is_pure_call) < 2) return false;
  const ControlFlow flow(function);
  std::map<std::vector<Id>, Point> latest;  // By the callee and the arguments.
  bool changed = false;
  for (Point at = 0; at < flow.end(); ++at) {
    Instruction* call = flow.At(at);
    if (!is_pure_call(call)) continue;
    std::vector<Id> operands;
    ForEachIdOperand(call, [&](uint32_t, Id id) { operands.push_back(id); });
    Point& earlier = latest.try_emplace(std::move(operands), at).first->second;
    const Id value = flow.At(earlier)->result_id();
    if (earlier != at && flow.Dominates(earlier, at) &&
        module.context()->get_decoration_mgr()->HaveTheSameDecorations(
            value, call->result_id()) &&
        ReplaceValue(workspace.editor, call, value)) {
      Fired(Rewrite::kReuseValue);
      changed = true;
    } else {
      earlier = at;
    }
  }
  return changed;
}

}  // namespace spvdirect
