// A round rewrites the functions on the worklist, callees first, and then tries
// the phases in order. The first that makes progress ends the round, and puts
// all functions back on the worklist. The schedule ends with a round in which
// no phase does.
//
// Why it ends: the call graph that it works on has no cycles, and each phase
// moves a copy in one direction along it, or deletes one. The copy of an
// argument only moves down, into a clone, and the copy of a result only moves
// up. No phase adds to the depth of the graph. function_schedule.cpp has the
// argument for one function.

#include "passes/copies/schedule.h"

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/copies/function_schedule.h"
#include "passes/copies/specialize_arguments.h"
#include "passes/ir/layout_conversion.h"
#include "passes/ir/verifier.h"
#include "passes/pointers/pointers.h"
#include "passes/tables/tables.h"
#include "passes/utils/safety_limit.h"

namespace spvdirect {
namespace {

// A copy may need a round for each level of calls.
constexpr int kRoundLimit = 4096;

class ModuleSchedule {
 public:
  ModuleSchedule(Workspace& workspace, CopyFacts& facts)
      : workspace_(workspace),
        module_(workspace.module()),
        copies_(workspace, facts),
        functions_(copies_) {}

  bool Run() {
    EnqueueAll();
    SafetyLimit limit(*module_.context(), "rounds of removing copies",
                      kRoundLimit);
    while (!workspace_.failed() && HasWork() && limit.Allows() && RunRound()) {
    }
    return changed_;
  }

 private:
  // The state of one round.
  struct Round {
    explicit Round(const ModuleIndex& module) : graph(module) {}

    const CallGraph graph;
    bool rewrote_function = false;
    std::unordered_map<Id, std::vector<CallPlan>> plans;  // By callee.
    std::vector<std::unique_ptr<CopyAnalysis>>
        analyses;  // The plans refer to these.
  };

  struct Phase {
    const char* name;
    bool (ModuleSchedule::*makes_progress)(Round&);
  };
  static const Phase kPhases[];

  bool HasWork() const {
    const std::vector<Function*> functions = module_.Functions();
    return std::any_of(
        functions.begin(), functions.end(),
        [&](Function* function) { return functions_.MayHaveWork(*function); });
  }

  void EnqueueAll() {
    for (const Function* function : module_.Functions())
      worklist_.insert(function->result_id());
  }

  // Returns whether another round may find more.
  bool RunRound();

  // A function is also visited if its callee was, whose summary is then new.
  void DrainWorklist(Round& round) {
    for (Function* function : round.graph.bottom_up()) {
      const Id id = function->result_id();
      const std::vector<Id>& callees = round.graph.Callees(id);
      if (std::any_of(callees.begin(), callees.end(),
                      [&](Id callee) { return worklist_.count(callee); })) {
        worklist_.insert(id);
      }
      if (!worklist_.count(id) || !module_.FunctionOf(id) ||
          function->IsDeclaration())
        continue;
      RewriteFunction(round, *function,
                      module_.HasUses(id) && !round.graph.IsRecursive(id));
    }
    worklist_.clear();
    // Plans do not outlive the round, so these functions must be visited again.
    for (const auto& analysis : round.analyses)
      worklist_.insert(analysis->function.result_id());
  }

  void RewriteFunction(Round& round, Function& function, bool summarize) {
    FunctionSchedule::Outcome outcome = functions_.Run(function);
    round.rewrote_function |= Note(outcome.changed);
    if (summarize) {
      if (!outcome.analysis)
        outcome.analysis =
            std::make_unique<CopyAnalysis>(copies_.facts, function);
      copies_.facts.Summarize(*outcome.analysis);
    }
    if (outcome.calls.empty()) return;
    for (CallPlan& call : outcome.calls)
      round.plans[In(call.call, 0)].push_back(std::move(call));
    round.analyses.push_back(std::move(outcome.analysis));
  }

  bool Note(bool changed) {
    changed_ |= changed;
    return changed;
  }

  // Ends the round if a rewrite has made or asked for clones, since the call
  // graph and the plans are then out of date.
  bool AdoptNewCallees(Round& /*round*/) {
    return copies_.has_illegal_arguments || !copies_.index_clones.empty();
  }

  // Callers first, so that a copy moves down any number of calls in one round.
  bool SpecializeCallees(Round& round) {
    std::vector<Id>& maybe_dead = workspace_.editor.maybe_dead();
    std::vector<Id> dead_in_callers;
    bool specialized = false;
    for (Function* callee : round.graph.top_down()) {
      const auto plans = round.plans.find(callee->result_id());
      if (plans == round.plans.end() || copies_.has_illegal_arguments ||
          !module_.FunctionOf(callee->result_id())) {
        continue;
      }
      const std::vector<Function*> clones = SpecializeArguments(
          workspace_, copies_.facts, *callee, plans->second);
      specialized |= !clones.empty();
      // Other plans may still refer to this code, so it is deleted last.
      dead_in_callers.insert(dead_in_callers.end(), maybe_dead.begin(),
                             maybe_dead.end());
      maybe_dead.clear();
      for (Function* clone : clones) {
        workspace_.facts.aliasing.AnalyzeParameters(*clone);
        functions_.MayHaveEmptyLoops(clone->result_id());
        if (!copies_.has_illegal_arguments)
          RewriteFunction(round, *clone, /*summarize=*/false);
      }
    }
    for (const auto& caller : round.analyses) {
      if (specialized)
        functions_.MayHaveEmptyLoops(caller->function.result_id());
    }
    maybe_dead = std::move(dead_in_callers);
    workspace_.RemoveDeadCode();
    return Note(specialized);
  }

  bool GiveUpOnClones(Round& round) {
    return !round.plans.empty() && functions_.StopWaitingForClones();
  }

  bool ForwardGlobals(Round& /*round*/) {
    return Note(ForwardGlobalCopies(workspace_));
  }

  bool Tabulate(Round& /*round*/) { return Note(MakeTables(workspace_)); }

  bool ReturnOutputs(Round& /*round*/) {
    return Note(ReturnOutArguments(copies_));
  }

  bool ReturnInPlace(Round& /*round*/) {
    return Note(ReturnResultsInPlace(copies_));
  }

  // The extracts that this makes may be forwarded in turn.
  bool ExpandConversions(Round& /*round*/) {
    if (!changed_ || !LowerConversions(workspace_.editor)) return false;
    workspace_.RemoveDeadCode();
    return true;
  }

  Workspace& workspace_;
  const ModuleIndex& module_;
  CopyWorkspace copies_;
  FunctionSchedule functions_;
  std::unordered_set<Id> worklist_;
  bool changed_ = false;
};

const ModuleSchedule::Phase ModuleSchedule::kPhases[] = {
    {"adopt-new-callees", &ModuleSchedule::AdoptNewCallees},
    {"specialize-callees", &ModuleSchedule::SpecializeCallees},
    {"give-up-on-clones", &ModuleSchedule::GiveUpOnClones},
    {"forward-globals", &ModuleSchedule::ForwardGlobals},
    {"make-tables", &ModuleSchedule::Tabulate},
    {"return-out-arguments", &ModuleSchedule::ReturnOutputs},
    {"return-in-place", &ModuleSchedule::ReturnInPlace},
    {"expand-conversions", &ModuleSchedule::ExpandConversions},
};

bool ModuleSchedule::RunRound() {
  Round round(module_);
  for (Id function : workspace_.facts.Refresh(round.graph))
    worklist_.insert(function);
  if (std::exchange(workspace_.deleted_global, false)) EnqueueAll();
  if (worklist_.empty() || !workspace_.facts.has_room_for_locals())
    return false;
  DrainWorklist(round);
  for (const Phase& phase : kPhases) {
    if (!(this->*phase.makes_progress)(round)) continue;
    if (std::exchange(copies_.has_illegal_arguments, false)) {
      SpecializePointerArguments(workspace_, Arguments::kIllegal);
    }
    copies_.index_clones.clear();
    VerifyIfDebugging(module_, phase.name);
    EnqueueAll();
    return true;
  }
  // No phase applied, but a rewritten function may have changed the facts about
  // others.
  return round.rewrote_function;
}

}  // namespace

bool RemoveCopies(Workspace& workspace, CopyFacts& facts) {
  return ModuleSchedule(workspace, facts).Run();
}

}  // namespace spvdirect
