#include "passes/size/size_optimizer.h"

#include <algorithm>
#include <vector>

#include "passes/ir/verifier.h"
#include "passes/scalar/dead_globals.h"
#include "passes/scalar/inline.h"
#include "passes/size/duplicates.h"
#include "passes/size/hoist.h"
#include "passes/size/pass_by_value.h"
#include "passes/size/private_variables.h"
#include "passes/size/redundant_calls.h"
#include "passes/size/signatures.h"

namespace spvdirect {
namespace {

// Cost rule. One sweep carries a fact through any depth of calls, so a further
// round is needed only where facts go up and then down again.
constexpr int kMaxSizeRounds = 6;
constexpr int kMaxHoistRounds = 3;

bool CallsAnyOf(const CallGraph& graph, Id caller,
                const std::unordered_set<Id>& functions) {
  const std::vector<Id>& callees = graph.Callees(caller);
  return std::any_of(callees.begin(), callees.end(),
                     [&](Id callee) { return functions.count(callee); });
}

}  // namespace

bool SizeOptimizer::Run() {
  MarkAllPending();
  bool changed = MergeAndInline();
  changed |= SweepUp();
  for (int round = 0; round < kMaxSizeRounds; ++round) {
    bool progress = SweepDown();
    if (FoldPrivateVariables(editor_)) {
      MarkAllPending();
      progress = true;
    }
    // Sizes are compared only between functions that are optimized.
    if (progress) SweepUp();
    if (MergeAndInline()) {
      SweepUp();
    } else if (!progress) {
      break;
    }
    changed = true;
  }
  return changed;
}

void SizeOptimizer::MarkAllPending() {
  for (const Function* function : module_.Functions())
    pending_.insert(function->result_id());
}

bool SizeOptimizer::MergeAndInline() {
  bool changed = DeleteDeadFunctions(editor_);
  changed |= MergeFunctions(editor_);
  const CallGraph graph(module_);
  const std::unordered_set<Id> chosen = chooser_.Choose(graph);
  if (chosen.empty() || !InlineCallsOf(editor_, chosen)) return changed;
  VerifyIfDebugging(module_, "inline");
  for (const Function* function : graph.top_down()) {
    if (CallsAnyOf(graph, function->result_id(), chosen))
      pending_.insert(function->result_id());
  }
  return true;
}

// Callees first: what a function needs and does is known before its callers are
// optimized. This also brings the facts about functions up to date.
bool SizeOptimizer::SweepUp() {
  ModuleFacts& facts = workspace_.facts;
  const CallGraph graph(module_);
  facts.summaries.clear();
  facts.Refresh(graph);
  functions_.ForgetGlobalUses();
  std::unordered_set<Id> with_new_signature;
  bool changed = false;
  for (Function* function : graph.bottom_up()) {
    const Id id = function->result_id();
    if (!module_.FunctionOf(id) || function->IsDeclaration()) continue;
    const bool can_change = CanChangeSignature(module_, graph, *function);
    bool is_new = can_change && PassByValue(editor_, facts.aliasing, *function);
    if (pending_.erase(id) || is_new ||
        CallsAnyOf(graph, id, with_new_signature))
      changed |= Optimize(*function);
    is_new |= can_change && DropUnusedParameters(editor_, *function);
    if (is_new) with_new_signature.insert(id);
    if (module_.HasUses(id) && !graph.IsRecursive(id))
      SummarizeForCallers(facts, *function);
  }
  VerifyIfDebugging(module_, "shrink-signatures");
  return changed || !with_new_signature.empty();
}

// Callers first: a constant argument or an unused result in one function may
// show the same of its callees. The summaries stay true.
bool SizeOptimizer::SweepDown() {
  const CallGraph graph(module_);
  bool changed = false;
  for (Function* function : graph.top_down()) {
    if (!module_.FunctionOf(function->result_id()) ||
        !CanChangeSignature(module_, graph, *function))
      continue;
    const bool propagated = PropagateArguments(editor_, *function);
    if (!DropUnusedResult(editor_, *function) && !propagated) continue;
    Optimize(*function);
    changed = true;
  }
  return changed;
}

bool SizeOptimizer::Optimize(Function& function) {
  bool changed = functions_.PromoteAndSimplify(function);
  if (!changed && functions_.Simplify(function)) {
    functions_.PromoteAndSimplify(function);
    changed = true;
  }
  if (ReuseCalls(workspace_, function)) {
    functions_.Simplify(function);
    changed = true;
  }
  changed |= functions_.CleanUp(function);
  // The selects that this makes can be hoisted in turn.
  for (int round = 0; round < kMaxHoistRounds &&
                      HoistRepeatedValues(editor_, workspace_.facts, function);
       ++round) {
    functions_.TidyBlocks(function);
    functions_.Simplify(function);
    functions_.CleanUp(function);
    changed = true;
  }
  if (!DeleteUnusedCalls(workspace_, function)) return changed;
  functions_.CleanUp(function);
  return true;
}

}  // namespace spvdirect
