// A function that returns a copy returns its indices instead, and the caller
// makes the copy, which it can then remove like any other.
//
//   T f(h) { return u.items[g(h)]; }        uint f_indices(h) { return g(h); }
//   f(h).x                             =>   u.items[f_indices(h)].x

#include <algorithm>
#include <cassert>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/copies/copy_summary.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"
#include "passes/origins/availability.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

using spv::Op;

// Returns the types of the slots that the function computes.
std::vector<Id> SlotTypes(Editor& editor, const ReturnedOrigin& returned,
                          const std::vector<ReturnSite>& sites) {
  std::vector<Id> types;
  for (size_t i = 0; i < returned.parameter_of.size(); ++i) {
    if (returned.parameter_of[i]) continue;
    uint32_t width = 0;
    for (const ReturnSite& site : sites) {
      width =
          std::max(width, IndexWidth(editor.module(), *site.slots[i].origin));
    }
    const Id type = sites[0].slots[i].type;
    types.push_back(type ? type : editor.declarations().Unsigned(width));
  }
  return types;
}

Id MakeIndexClone(CopyWorkspace& workspace, Function& original) {
  Editor& editor = workspace.editor;
  const Cloner::Clone copy = workspace.common.cloner.Copy(original, "_indices");
  Function& clone = *copy.function;
  workspace.facts.general.InheritParameters(original, copy.parameters);
  CopyAnalysis analysis(workspace.facts, clone);
  std::vector<ReturnSite> sites;
  const std::shared_ptr<ReturnedOrigin> returned =
      FindReturnedOrigin(analysis, false, sites);
  assert(returned && "a clone returns what its original does");
  const std::vector<Id> types = SlotTypes(editor, *returned, sites);
  const Id result = types.empty()       ? editor.declarations().Void()
                    : types.size() == 1 ? types[0]
                                        : editor.declarations().Struct(types);
  Materializer materializer(editor, &analysis.flow);
  for (const ReturnSite& site : sites) {
    std::vector<Id> values;
    for (size_t i = 0; i < site.slots.size(); ++i) {
      if (returned->parameter_of[i]) continue;
      values.push_back(materializer.Value(site.slots[i].origin,
                                          types[values.size()], site.inst));
    }
    if (values.size() > 1) {
      values = {Builder(editor, site.inst).Construct(result, values)};
    }
    editor.Morph(site.inst, values.empty() ? Op::OpReturn : Op::OpReturnValue,
                 IdOperands(values));
  }
  SetSignature(editor, clone, result);
  // The clone's effects are a subset of the original's, so reuse its summaries.
  CopyFacts& facts = workspace.facts;
  const Id id = clone.result_id();
  facts.general.summaries[id] = *facts.general.SummaryOf(original.result_id());
  facts.summaries[id] = *facts.SummaryOf(original.result_id());
  facts.summaries[id].returned = nullptr;
  return clone.result_id();
}

// Replaces `call` with a call of `clone`, and a copy from the indices returned.
void CallIndexClone(CopyWorkspace& workspace, Instruction* call, Id clone) {
  Fired(Rewrite::kReturnIndices);
  Editor& editor = workspace.editor;
  const ReturnedOrigin& returned =
      *workspace.facts.SummaryOf(In(call, 0))->returned;
  std::vector<Id> operands{clone};
  for (uint32_t i = 1; i < call->NumInOperands(); ++i) {
    operands.push_back(In(call, i));
  }
  Builder builder(editor, call);
  const Id result =
      builder.Emit(Op::OpFunctionCall, workspace.common.module().TypeOf(clone),
                   IdOperands(operands));
  const bool packed = std::count(returned.parameter_of.begin(),
                                 returned.parameter_of.end(), std::nullopt) > 1;
  std::vector<Id> slots;
  int32_t next = 0;
  for (const auto& parameter : returned.parameter_of) {
    slots.push_back(parameter ? In(call, *parameter + 1)
                    : packed  ? builder.Extract(result, {next++})
                              : result);
  }
  editor.Replace(call->result_id(),
                 Materializer(editor, nullptr, slots)
                     .Value(returned.shape, call->type_id(), call));
  editor.Kill(call);
}

bool MayCallIndexClone(CopyAnalysis& analysis, const Instruction* call) {
  const ModuleIndex& module = analysis.module;
  const CopySummary* callee = analysis.copy_facts.SummaryOf(In(call, 0));
  if (!callee || !callee->returned || callee->returned->transparent ||
      !module.HasUses(call->result_id()) ||
      !analysis.flow.BlockAt(analysis.flow.PointOf(call))->reachable) {
    return false;
  }
  return HasOneCall(module, In(call, 0)) ||
         (callee->copy_bytes <= callee->returned->copy_bytes &&
          CloneIsWorthIt(*callee,
                         std::max(callee->copy_bytes,
                                  kVariableCopyWeight *
                                      module.type(call->type_id()).bytes)));
}

}  // namespace

bool ReadResultsFromSource(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  std::vector<Instruction*> calls = CallsIn(analysis.function);
  const auto keep_if = [&](auto wanted) {
    calls.erase(std::remove_if(calls.begin(), calls.end(), std::not_fn(wanted)),
                calls.end());
  };
  keep_if([&](const Instruction* call) {
    return MayCallIndexClone(analysis, call);
  });
  if (calls.empty()) return false;
  const ForwardingPlan plan(analysis, ReadScope::kAll,
                            OriginAnalysis::kThroughCalls);
  OriginAnalysis& origins = analysis.origins(OriginAnalysis::kThroughCalls);
  keep_if([&](const Instruction* call) {
    const Origin* origin = origins.Of(call->result_id());
    if (plan.IsNeeded(call->result_id()) ||
        origin == origins.pool().Value(call->result_id())) {
      return false;
    }
    const Availability available =
        FindAvailability(analysis, origins, origin, call->type_id(),
                         analysis.flow.PointOf(call) + 1, Availability::kValue);
    return available && available.instructions <= kMaxTransientInstructions;
  });
  for (Instruction* call : calls) {
    Id& clone = workspace.index_clones[In(call, 0)];
    if (!workspace.common.module().FunctionOf(clone)) {
      clone = MakeIndexClone(
          workspace, *workspace.common.module().FunctionOf(In(call, 0)));
    }
    CallIndexClone(workspace, call, clone);
  }
  return !calls.empty();
}

}  // namespace spvdirect
