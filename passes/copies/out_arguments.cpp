// An `out` parameter that only receives a copy becomes a result, which callers
// can then read from its source.
//
//   void f(i, T* r) { *r = u.rows[i]; }        T f(i) { return u.rows[i]; }
//   f(i, &t);                             =>   t = f(i);
//
// A function that has a result already returns a struct of both.

#include <algorithm>
#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"
#include "passes/ir/layout_conversion.h"
#include "passes/ir/lineage.h"
#include "passes/origins/availability.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

using spv::Op;

struct OutPlan {
  OutPlan(const ModuleFacts& facts, Function& function, uint32_t position)
      : parameter(position),
        pointer(Parameters(function)[position]->result_id()),
        analysis(facts, function) {}

  uint32_t parameter;
  Id pointer;
  FunctionAnalysis analysis;
  std::optional<OriginAnalysis> origins;
  // Each return, and the memory that the parameter is a copy of there.
  std::vector<std::pair<Instruction*, const Origin*>> returns;
};

bool FindSources(OutPlan& plan) {
  FunctionAnalysis& analysis = plan.analysis;
  const AccessList& accesses = analysis.accesses.Of(plan.pointer);
  if (!analysis.accesses.IsLocal(plan.pointer) ||
      !std::all_of(accesses.begin(), accesses.end(), [](const Access* access) {
        return access->kind == Access::kStore;
      })) {
    return false;
  }
  OriginAnalysis& origins = plan.origins.emplace(
      analysis, OriginAnalysis::kFarthest, [](Id) { return nullptr; },
      plan.pointer);
  for (const Block& block : analysis.flow.blocks()) {
    if (!block.terminator()->IsReturn()) continue;
    if (!block.reachable) return false;
    const Origin* source = origins.Contents({{plan.pointer, {}}}, block.last);
    if (!source->is(Origin::kMemory) ||
        !analysis.module.IsGlobalVariable(source->operands[0]->id) ||
        ConversionCost(analysis.module, source->type,
                       analysis.module.Pointee(plan.pointer)) >=
            kUnaffordable ||
        (!plan.returns.empty() &&
         PlaceOf(*source) != PlaceOf(*plan.returns[0].second))) {
      return false;
    }
    // This form loads an index where the copy did, if it changes later.
    const Availability available = FindAvailability(
        analysis, origins, source, 0, block.last, Availability::kResult);
    if (!available) return false;
    plan.returns.emplace_back(block.terminator(), available.origin);
  }
  return !plan.returns.empty();
}

// Whether the reads after `call` are likely to go to `source`. If not, the
// caller would only gain a store.
bool CanReadSource(FunctionAnalysis& caller, const Instruction* call,
                   uint32_t parameter, const Origin& origin) {
  const ModuleIndex& module = caller.module;
  const Place source = PlaceOf(origin);
  const Id variable = In(call, parameter + 1);
  const Point at = caller.flow.PointOf(call);
  const auto [first, last] = caller.accesses.Between(variable, at, at + 1);
  if (!caller.IsCandidate(variable) || last - first != 1) return false;
  const Web* web = caller.WebOf(*first);
  const spv::StorageClass storage = module.StorageOf(source.root);
  const bool limits_indices = storage == spv::StorageClass::PushConstant ||
                              storage == spv::StorageClass::Input;
  // A read of a whole array may stay, and with it the conversion.
  const bool must_read_parts =
      ConversionCost(module, origin.type, module.Pointee(variable)) >
      kMaxLastingInstructions;
  const auto reads_array = [&](const Access& read) {
    return module.type(module.Pointee(In(read.use.user, read.use.operand)))
        .holds_array;
  };
  return !web ||
         std::all_of(
             web->accesses.begin(), web->accesses.end(),
             [&, write = *first](const Access* access) {
               const Pattern& pattern = access->path.pattern;
               return access == write ||
                      (!access->writes &&
                       !(must_read_parts && reads_array(*access)) &&
                       caller.flow.Dominates(at + 1, access->point) &&
                       !(limits_indices && (KnownPrefix(pattern) != pattern ||
                                            pattern.empty())) &&
                       !caller.versions.FindClobber(source, at + 1,
                                                    access->point));
             });
}

// Returns the clone that lacks the parameter.
Id RewriteCallee(Workspace& workspace, OutPlan& plan) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = workspace.module();
  Function& function = plan.analysis.function;
  const Id type = module.Pointee(plan.pointer);
  const bool has_result = module.OpcodeOf(function.type_id()) != Op::OpTypeVoid;
  const Id result =
      has_result ? editor.declarations().Struct({function.type_id(), type})
                 : type;
  Materializer materializer(editor, &plan.analysis.flow);
  for (const auto& [end, source] : plan.returns) {
    Id value = materializer.Value(source, type, end);
    if (has_result)
      value = Builder(editor, end).Construct(result, {In(end, 0), value});
    editor.Morph(end, Op::OpReturnValue, {IdOperand(value)});
  }
  std::vector<bool> dropped(Parameters(function).size());
  dropped[plan.parameter] = true;
  const Cloner::Clone clone = workspace.cloner.Copy(function, "_out", dropped);
  workspace.facts.InheritParameters(function, clone.parameters);
  const Id local = editor.AddLocal(*clone.function, type);
  NoteDerived(editor.module(),
              {Parameters(function)[plan.parameter]->result_id(), {}}, local);
  editor.Replace(clone.parameters[plan.parameter], local);
  SetSignature(editor, *clone.function, result);
  return clone.function->result_id();
}

void RewriteCall(Editor& editor, Instruction* call, uint32_t parameter,
                 Id clone) {
  const ModuleIndex& module = editor.module();
  std::vector<Id> operands{clone};
  for (uint32_t i = 1; i < call->NumInOperands(); ++i) {
    if (i != parameter + 1) operands.push_back(In(call, i));
  }
  Builder builder(editor, call);
  Id value = builder.Emit(Op::OpFunctionCall, module.TypeOf(clone),
                          IdOperands(operands));
  if (module.OpcodeOf(call->type_id()) != Op::OpTypeVoid) {
    editor.Replace(call->result_id(), builder.Extract(value, {0}));
    value = builder.Extract(value, {1});
  }
  builder.Store(In(call, parameter + 1), value);
  editor.Kill(call);
}

class OutPlanner {
 public:
  explicit OutPlanner(const CopyFacts& facts)
      : facts_(facts), module_(facts.general.module) {}

  std::unique_ptr<OutPlan> Plan(Function& function) {
    const Id id = function.result_id();
    const FunctionSummary* summary = facts_.general.SummaryOf(id);
    const Type& result = module_.type(function.type_id());
    if (!summary || !facts_.SummaryOf(id) || !module_.HasUses(id) ||
        result.holds_array || result.is_pointer() ||
        (result.holds_handle && result.opcode != Op::OpTypeVoid)) {
      return nullptr;
    }
    const std::vector<Instruction*> parameters = Parameters(function);
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      const Type& type =
          module_.type(module_.Pointee(parameters[i]->type_id()));
      if (!summary->effects[i].overwritten || !type.holds_array ||
          type.holds_handle ||
          std::max(type.depth, result.depth) >= kMaxStructDepth ||
          IsExternal(module_, id) || !IsWorthAClone(id, type.bytes)) {
        continue;
      }
      auto plan = std::make_unique<OutPlan>(facts_.general, function, i);
      if (FindSources(*plan) && SuitsCallers(*plan)) return plan;
    }
    return nullptr;
  }

 private:
  // The callers will want a clone that returns indices. Its only copy is the
  // load and the store of this one.
  bool IsWorthAClone(Id function, uint64_t bytes) const {
    const CopySummary& summary = *facts_.SummaryOf(function);
    return HasOneCall(module_, function) ||
           CloneIsWorthIt(summary, kTemporaryCopyWeight * bytes);
  }

  bool SuitsCallers(const OutPlan& plan) {
    const Id id = plan.analysis.function.result_id();
    if (callers_.empty()) {
      for (Function* function : module_.Functions()) {
        for (const Instruction* call : CallsIn(*function))
          callers_[call] = function;
      }
    }
    const Origin& source = *plan.returns[0].second;
    return module_.AllUses(id, [&](const Use& use) {
      if (use.user->opcode() != Op::OpFunctionCall) return false;
      Function* function = callers_.at(use.user);
      FunctionAnalysis& caller =
          analyses_.try_emplace(function, facts_.general, *function)
              .first->second;
      return CanReadSource(caller, use.user, plan.parameter, source);
    });
  }

  const CopyFacts& facts_;
  const ModuleIndex& module_;
  std::unordered_map<const Instruction*, Function*> callers_;
  std::unordered_map<const Function*, FunctionAnalysis> analyses_;
};

}  // namespace

bool ReturnOutArguments(CopyWorkspace& copies) {
  Workspace& workspace = copies.common;
  const ModuleIndex& module = workspace.module();
  const CallGraph graph(module);
  OutPlanner planner(copies.facts);
  std::vector<std::unique_ptr<OutPlan>> plans;
  std::unordered_set<Id> planned;
  for (Function* function : graph.bottom_up()) {
    // Its calls are about to change, so it waits for the next round.
    const std::vector<Id>& callees = graph.Callees(function->result_id());
    if (std::any_of(callees.begin(), callees.end(),
                    [&](Id callee) { return planned.count(callee); })) {
      continue;
    }
    if (auto plan = planner.Plan(*function)) {
      planned.insert(function->result_id());
      plans.push_back(std::move(plan));
    }
  }
  for (const auto& plan : plans) {
    Fired(Rewrite::kReturnOutArgument);
    Function& original = plan->analysis.function;
    const Id clone = RewriteCallee(workspace, *plan);
    for (Instruction* call : CallsTo(module, original.result_id()))
      RewriteCall(workspace.editor, call, plan->parameter, clone);
    workspace.editor.Kill(original);
  }
  workspace.RemoveDeadCode();
  return !plans.empty();
}

}  // namespace spvdirect
