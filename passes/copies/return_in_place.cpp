// A function that builds its result in a local builds it in the caller's
// variable instead.
//
//   T f() { T t; ...; return t; }        void f(T* t) { ... }
//   d = f();                        =>   f(&d);

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/copies/copy_summary.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"
#include "passes/ir/lineage.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: the instructions that are scanned between a call and the store of
// its result.
constexpr int kMaxDistance = 64;

struct CallSite {
  Instruction* call;
  Instruction* store;  // Null if the result needs a variable of its own.
};

// The local that every return loads just before it returns, or 0.
Id ReturnedLocal(const ModuleFacts& facts, Function& function) {
  FunctionAnalysis analysis(facts, function);
  Id local = 0;
  for (const Block& block : analysis.flow.blocks()) {
    const Instruction* inst = analysis.flow.At(block.last);
    if (inst->opcode() != Op::OpReturnValue) continue;
    const Access* load = analysis.accesses.Of(facts.module.Def(In(inst, 0)));
    if (!block.reachable || !load || !load->path.pattern.empty() ||
        !analysis.IsCandidate(load->path.root) ||
        (local && local != load->path.root) ||
        analysis.versions.FindClobber(load->path, load->point, block.last)) {
      return 0;
    }
    local = load->path.root;
  }
  return local;
}

bool CalleeMayAccess(const ModuleFacts& facts, const Instruction* call,
                     const AccessPath& place) {
  const FunctionSummary& callee = *facts.SummaryOf(In(call, 0));
  const auto overlaps = [&](const Place& other) {
    return facts.aliasing.MayOverlap(place, other);
  };
  for (const PlaceSet* set : {&callee.reads, &callee.writes}) {
    if (std::any_of(set->places().begin(), set->places().end(), overlaps)) {
      return true;
    }
  }
  return !call->WhileEachInId([&](const Id* argument) {
    return !facts.module.IsLogicalPointer(*argument) ||
           !overlaps({TracePointer(facts.module, *argument).root, {}});
  });
}

// The store that follows `call`, if the callee can write its target instead.
Instruction* FindStoreToSkip(const ModuleFacts& facts, Instruction* call,
                             Id local, bool may_clone) {
  const ModuleIndex& module = facts.module;
  const std::vector<Use> uses = module.Uses(call->result_id());
  if (uses.size() != 1 || uses[0].user->opcode() != Op::OpStore) return nullptr;
  Instruction* store = uses[0].user;
  const AccessPath to = TracePointer(module, In(store, 0));
  const RootInfo& root = facts.aliasing.Root(to.root);
  if (!root.owned || root.is_volatile || MemoryOperandsOf(store).mask ||
      !(CanBePassedFor(module, to, local) || may_clone) ||
      (IsRelaxed(module, to) && !IsRelaxed(module, {local, {}})) ||
      Refuses(Check::kDestinationSeen, CalleeMayAccess(facts, call, to))) {
    return nullptr;
  }
  int distance = 0;
  for (const Instruction* inst = call->NextNode(); inst != store;
       inst = inst->NextNode()) {
    if (inst == nullptr ||
        (!module.IsDebug(inst) && ++distance > kMaxDistance)) {
      return nullptr;
    }
    const bool is_index =
        std::count(to.indices.begin(), to.indices.end(), inst->result_id());
    if (is_index || !(module.IsDebug(inst) || IsAccessChain(inst->opcode()))) {
      return nullptr;
    }
  }
  return store;
}

// The copy bytes saved, in units of the result's size. The callee loses its
// variable and load, but an initializer becomes a store. A call either loses
// its store, or gains a variable and a load.
int Gain(const std::vector<CallSite>& sites, bool initialized) {
  constexpr auto kVariableAndLoad = static_cast<int>(kVariableCopyWeight);
  int gain = kVariableAndLoad - initialized;
  for (const CallSite& site : sites) gain += site.store ? 1 : -kVariableAndLoad;
  // With one call, a tie counts as a gain: other rewrites may then remove the
  // variable from the caller.
  return gain + (sites.size() == 1);
}

void RewriteCallee(Editor& editor, Function& function, Id local) {
  const ModuleIndex& module = editor.module();
  Instruction* variable = module.Def(local);
  const Id result =
      AddParameter(editor, function, variable->type_id(), module.Name(local));
  if (variable->NumInOperands() > 1) {
    Builder(editor, AfterVariables(function)).Store(result, In(variable, 1));
  }
  editor.Replace(local, result);
  for (BasicBlock& block : function) {
    if (block.tail()->opcode() != Op::OpReturnValue) continue;
    editor.Morph(block.terminator(), Op::OpReturn, {});
  }
  SetSignature(editor, function, editor.declarations().Void());
  DropControl(function,
              spv::FunctionControlMask::Pure | spv::FunctionControlMask::Const);
}

// The function and the loops around a call.
struct Caller {
  Function* function;
  std::vector<Instruction*> loop_merges;
};

void RewriteCall(Editor& editor, const CallSite& site, const Caller& caller) {
  Instruction* call = site.call;
  // Each call had its own local; now all iterations share one variable.
  for (Instruction* loop : caller.loop_merges) editor.DropDependencyHints(loop);
  Builder builder(editor, call);
  const Id result =
      site.store
          ? builder.Pointer(TracePointer(editor.module(), In(site.store, 0)))
          : editor.AddLocal(*caller.function, call->type_id());
  if (!site.store)
    NoteDerived(editor.module(), {call->result_id(), {}}, result);
  std::vector<Id> operands;
  call->ForEachInId([&](const Id* operand) { operands.push_back(*operand); });
  operands.push_back(result);
  builder.Emit(Op::OpFunctionCall, editor.declarations().Void(),
               IdOperands(operands));
  if (site.store) {
    editor.Kill(site.store);
  } else {
    editor.Replace(call->result_id(), builder.Load(result));
  }
  editor.Kill(call);
}

using CallerMap = std::unordered_map<const Instruction*, Caller>;

bool ReturnInPlace(Workspace& workspace, CopyFacts& copy_facts,
                   Function& function, const CallerMap& caller_of) {
  const ModuleIndex& module = workspace.module();
  const Id id = function.result_id();
  const CopySummary* summary = copy_facts.SummaryOf(id);
  const Type& type = module.type(function.type_id());
  if (!type.holds_array || !summary || IsExternal(module, id) ||
      !module.HasUses(id) || Parameters(function).size() == kMaxParameters) {
    return false;
  }
  const Id local = ReturnedLocal(workspace.facts, function);
  if (local == 0) return false;

  CopySummary after_rewrite;
  after_rewrite.instructions = summary->instructions;
  after_rewrite.copy_bytes =
      summary->copy_bytes -
      std::min(summary->copy_bytes, kVariableCopyWeight * type.bytes);
  const bool may_clone =
      workspace.facts.has_room_for_parameters() &&
      (HasOneCall(module, id) || CloneIsWorthIt(after_rewrite, type.bytes));
  std::vector<CallSite> sites;
  for (Instruction* call : CallsTo(module, id)) {
    sites.push_back(
        {call, FindStoreToSkip(workspace.facts, call, local, may_clone)});
  }
  if (Gain(sites, module.Def(local)->NumInOperands() > 1) <= 0) return false;

  Fired(Rewrite::kReturnInPlace);
  RewriteCallee(workspace.editor, function, local);
  for (const CallSite& site : sites) {
    RewriteCall(workspace.editor, site, caller_of.at(site.call));
  }
  workspace.RemoveDeadCode();
  // A caller may be rewritten next, and needs the new summary.
  workspace.facts.aliasing.AnalyzeParameters(function);
  CopyAnalysis analysis(copy_facts, function);
  copy_facts.Summarize(analysis);
  return true;
}

}  // namespace

bool ReturnResultsInPlace(CopyWorkspace& copies) {
  Workspace& workspace = copies.common;
  const CallGraph graph(workspace.module());
  CallerMap caller_of;
  for (Function* function : graph.top_down()) {
    std::optional<ControlFlow> flow;
    for (const Instruction* call : CallsIn(*function)) {
      if (!workspace.module().type(call->type_id()).holds_array) continue;
      if (!flow) flow.emplace(*function);
      caller_of[call] = {function,
                         flow->BlockAt(flow->PointOf(call))->LoopMerges()};
    }
  }
  bool changed = false;
  for (Function* function : graph.bottom_up()) {
    if (workspace.module().FunctionOf(function->result_id())) {
      changed |= ReturnInPlace(workspace, copies.facts, *function, caller_of);
    }
  }
  copies.has_illegal_arguments |= changed;
  return changed;
}

}  // namespace spvdirect
