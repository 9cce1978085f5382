// A round goes up the call graph, simplifying and summarizing each function,
// and then down again, moving the copies of arguments into clones of the
// callees. However deep the calls are, a copy travels all the way in one round.

#include "passes/copies/schedule.h"

#include <algorithm>

#include "passes/analysis/statistics.h"
#include "passes/copies/copy_summary.h"
#include "passes/copies/rewrites.h"
#include "passes/origins/specializer.h"
#include "passes/pointers/pointers.h"
#include "passes/utils/conversions.h"

namespace spvdirect {
namespace {

using spv::Op;

// Every step leaves a right module, so these only guard against slow progress.
constexpr int kMaxRounds = 32;
constexpr int kMaxStepsPerFunction = 64;

bool MayBeCopy(const ModuleIndex& module, const Instruction& inst) {
  const auto is_local_array = [&](Id pointer) {
    return module.PointsToOwnMemory(pointer) &&
           module.type(module.Pointee(pointer)).holds_array;
  };
  if (module.type(inst.type_id()).holds_array) return true;
  switch (inst.opcode()) {
    case Op::OpVariable:
      return is_local_array(inst.result_id());
    case Op::OpStore:
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
      return is_local_array(In(&inst, 0));
    case Op::OpImageTexelPointer:
    case Op::OpExtInst:
      return !module.IsDebug(&inst) &&
             !inst.WhileEachInId([&](const Id* operand) {
               return module.StorageOf(*operand) != spv::StorageClass::Function;
             });
    default:
      return false;
  }
}

bool MayHoldCopies(const ModuleIndex& module, Function& function) {
  return std::any_of(function.begin(), function.end(), [&](BasicBlock& block) {
    return std::any_of(
        block.begin(), block.end(),
        [&](const Instruction& inst) { return MayBeCopy(module, inst); });
  });
}

bool HasLoop(Function& function) {
  return std::any_of(
      function.begin(), function.end(),
      [](const BasicBlock& block) { return block.IsLoopHeader(); });
}

class Schedule {
 public:
  explicit Schedule(Workspace& workspace)
      : workspace_(workspace),
        editor_(workspace.editor),
        facts_(workspace.facts),
        module_(workspace.module()) {}

  bool Run() {
    for (int round = 0; round < kMaxRounds && workspace_.error.empty();
         ++round) {
      const std::vector<Function*> functions = module_.Functions();
      if (std::none_of(
              functions.begin(), functions.end(),
              [&](Function* function) { return HasWork(*function); }) ||
          !RunRound()) {
        break;
      }
    }
    return changed_;
  }

 private:
  // Returns whether another round may find more.
  bool RunRound() {
    needs_clones_ = false;
    stale_facts_ = false;
    index_clones_.clear();
    analyses_.clear();
    plans_.clear();
    const CallGraph graph(module_);
    facts_.Refresh(graph);
    if (!facts_.has_room_for_locals()) return false;
    for (Function* function : graph.bottom_up()) {
      const Id id = function->result_id();
      if (!module_.FunctionOf(id) || function->IsDeclaration()) continue;
      Simplify(*function, !graph.IsRecursive(id));
    }
    const bool specialized =
        !needs_clones_ && index_clones_.empty() && SpecializeArguments(graph);
    if (needs_clones_) return MakeArgumentsLegal();
    if (specialized || !index_clones_.empty()) return true;
    // What was put off for the sake of clones that were not made.
    if (!plans_.empty() && !std::exchange(finishing_, true)) return true;
    if (Note(ForwardGlobalCopies(workspace_))) return true;
    if (Note(ReturnResultsInPlace(workspace_))) return MakeArgumentsLegal();
    if (changed_ && LowerConversions(editor_)) {
      workspace_.RemoveDeadCode();
      return true;
    }
    return stale_facts_;
  }

  bool HasWork(Function& function) const {
    return MayHoldCopies(module_, function) ||
           (touched_.count(function.result_id()) && HasLoop(function));
  }

  bool Note(bool changed) {
    changed_ |= changed;
    return changed;
  }

  bool MakeArgumentsLegal() {
    SpecializePointerArguments(workspace_, Arguments::kIllegal);
    return true;
  }

  void Simplify(Function& function, bool summarize) {
    const Id id = function.result_id();
    summarize &= module_.HasUses(id);
    std::unique_ptr<CopyAnalysis> analysis;
    std::vector<CallPlan> calls;
    for (int step = 0; step < kMaxStepsPerFunction; ++step) {
      if (!HasWork(function)) break;
      analysis = std::make_unique<CopyAnalysis>(facts_, function);
      if (!Note(Step(*analysis, calls))) {
        if (calls.empty()) touched_.erase(id);
        break;
      }
      touched_.insert(id);
      // A parameter may now be owned, or a global be used by one function only.
      stale_facts_ = true;
      calls.clear();
      analysis.reset();
      workspace_.RemoveDeadCode();
    }
    if (summarize) {
      if (!analysis) {
        analysis = std::make_unique<CopyAnalysis>(facts_, function);
      }
      facts_.summaries[id] = Summarize(*analysis);
    }
    if (calls.empty()) return;
    for (CallPlan& call : calls) {
      plans_[In(call.call, 0)].push_back(std::move(call));
    }
    analyses_.push_back(std::move(analysis));
  }

  // Makes the first rewrite that applies: those that remove a copy come before
  // those that spell one out or split it.
  bool Step(CopyAnalysis& analysis, std::vector<CallPlan>& calls) {
    if (DropDeadStores(editor_, analysis) ||
        NarrowWriteBacks(editor_, analysis, Effort::kCheap) ||
        BuildInDestination(editor_, analysis, Effort::kCheap, needs_clones_)) {
      return true;
    }
    const ForwardingPlan plan(analysis, Effort::kCheap);
    if (ForwardReads(editor_, analysis, plan) ||
        ReadResultsFromSource(workspace_, analysis, index_clones_)) {
      return true;
    }
    calls = plan.calls();
    if (!calls.empty() && !finishing_) return false;
    return RememberSources(workspace_, analysis) ||
           ShrinkVariables(editor_, analysis, Effort::kCheap) ||
           BuildInDestination(editor_, analysis, Effort::kCostly,
                              needs_clones_) ||
           NarrowWriteBacks(editor_, analysis, Effort::kCostly) ||
           (plan.put_off_work() &&
            ForwardReads(editor_, analysis,
                         ForwardingPlan(analysis, Effort::kCostly))) ||
           NarrowLoads(editor_, analysis) ||
           ShrinkVariables(editor_, analysis, Effort::kCostly) ||
           (touched_.count(analysis.function.result_id()) &&
            DropEmptyLoops(editor_, analysis));
  }

  bool SpecializeArguments(const CallGraph& graph) {
    bool specialized = false;
    for (Function* callee : graph.top_down()) {
      const auto found = plans_.find(callee->result_id());
      if (found == plans_.end() || needs_clones_ ||
          !module_.FunctionOf(callee->result_id())) {
        continue;
      }
      specialized |= SpecializeCallee(*callee, std::vector(found->second));
    }
    for (const auto& analysis : analyses_) {
      if (specialized) touched_.insert(analysis->function.result_id());
    }
    editor_.maybe_dead() = std::exchange(left_dead_, {});
    workspace_.RemoveDeadCode();
    return Note(specialized);
  }

  bool SpecializeCallee(Function& callee, std::vector<CallPlan> plans) {
    // Some callers have given way to their clones.
    plans.erase(std::remove_if(plans.begin(), plans.end(),
                               [](const CallPlan& plan) {
                                 return !plan.call->IsInAList();
                               }),
                plans.end());
    OriginPool pool(module_);
    std::vector<Variant> variants =
        GroupCalls(module_, facts_.aliasing, pool, plans);
    KeepAffordable(callee, plans.size(), variants);
    std::vector<Function*> clones;
    for (const Variant& variant : variants) {
      Fired(Rewrite::kSpecializeArgument);
      clones.push_back(
          &Specialize(editor_, facts_, workspace_.cloner, callee, variant));
      workspace_.Flatten(*clones.back());
    }
    if (!variants.empty() && !module_.HasUses(callee.result_id()) &&
        !IsExternal(module_, callee.result_id())) {
      editor_.Kill(callee);
    }
    // Other plans may still refer to what this leaves dead in the callers.
    const std::vector<Id> left_dead = std::exchange(editor_.maybe_dead(), {});
    left_dead_.insert(left_dead_.end(), left_dead.begin(), left_dead.end());
    for (Function* clone : clones) {
      facts_.aliasing.AnalyzeParameters(*clone);
      touched_.insert(clone->result_id());
      // Until arguments are legal again, the plans would be for the wrong
      // callee.
      if (!needs_clones_) Simplify(*clone, false);
    }
    return !variants.empty();
  }

  void KeepAffordable(Function& callee, size_t planned_calls,
                      std::vector<Variant>& variants) const {
    const Id id = callee.result_id();
    if (std::any_of(variants.begin(), variants.end(),
                    [](const Variant& variant) {
                      return variant.CountParameters() > kMaxOptionalParameters;
                    })) {
      variants.clear();
    }
    const bool replaces_original =
        planned_calls == module_.Uses(id).size() && !IsExternal(module_, id);
    if (variants.size() == 1 && replaces_original) return;
    const FunctionSummary& summary = *facts_.SummaryOf(id);
    // All or none, so that a second run does not pick the next few.
    if (variants.size() > kMaxOptionalClones ||
        variants.size() * summary.instructions >
            kMaxOptionalCloneInstructions) {
      variants.clear();
    }
    variants.erase(std::remove_if(variants.begin(), variants.end(),
                                  [&](const Variant& variant) {
                                    return !CloneIsWorthIt(summary,
                                                           variant.bytes_saved);
                                  }),
                   variants.end());
  }

  Workspace& workspace_;
  Editor& editor_;
  ModuleFacts& facts_;
  const ModuleIndex& module_;
  bool changed_ = false;
  bool finishing_ = false;
  std::unordered_set<Id> touched_;  // They may have loops left empty.

  // Of one round.
  bool needs_clones_ = false;
  bool stale_facts_ = false;
  std::vector<Id> left_dead_;
  IndexClones index_clones_;
  std::unordered_map<Id, std::vector<CallPlan>> plans_;  // By callee.
  // The plans refer to these.
  std::vector<std::unique_ptr<CopyAnalysis>> analyses_;
};

}  // namespace

bool RemoveCopies(Workspace& workspace) { return Schedule(workspace).Run(); }

}  // namespace spvdirect
