#include "passes/scalar/function_optimizer.h"

#include "passes/ir/block_editing.h"
#include "passes/ir/verifier.h"
#include "passes/scalar/inline.h"
#include "passes/scalar/large_loops.h"
#include "passes/scalar/lower_switches.h"
#include "passes/scalar/nest_jumps.h"
#include "passes/scalar/promote.h"
#include "passes/scalar/resources.h"
#include "passes/scalar/simplify.h"
#include "passes/scalar/single_return.h"
#include "passes/scalar/tidy_blocks.h"
#include "passes/scalar/unroll.h"

namespace spvdirect {
namespace {

// Cost rules: what is left after these is left to the driver. A round of
// promotion finds the indices that the one before has made constant, and one of
// unrolling finds the next level of a nest.
constexpr int kMaxSimplifyRounds = 4;
constexpr int kMaxPromoteRounds = 4;
constexpr int kMaxUnrollRounds = 8;

bool HasVariables(Function& function) {
  return function.begin()->begin()->opcode() == spv::Op::OpVariable;
}

}  // namespace

const OwnVariables& FunctionOptimizer::own() {
  if (!own_) own_.emplace(editor_.module());
  return *own_;
}

bool FunctionOptimizer::Verified(bool changed, Function& function,
                                 const char* step) {
  // These passes find dead code by marking, and not from the editor's list.
  editor_.maybe_dead().clear();
  if (changed) VerifyIfDebugging(editor_.module(), function, step);
  return changed;
}

bool FunctionOptimizer::RemoveUnreachableCode(Function& function) {
  return Verified(RemoveUnreachableBlocks(editor_, function), function,
                  "remove-unreachable-code");
}

bool FunctionOptimizer::NestJumps(Function& function) {
  const bool changed = NestReturns(editor_, function);
  return Verified(spvdirect::NestJumps(editor_, function) || changed, function,
                  "nest-jumps");
}

bool FunctionOptimizer::LowerSwitches(Function& function) {
  return Verified(spvdirect::LowerSwitches(editor_, function), function,
                  "lower-switches");
}

bool FunctionOptimizer::Promote(Function& function) {
  const auto is_own = [&](Id variable) {
    return own().Contains(function, variable);
  };
  return Verified(PromoteVariables(editor_, function, is_own), function,
                  "promote");
}

bool FunctionOptimizer::Simplify(Function& function) {
  bool changed = false;
  for (int round = 0; round < kMaxSimplifyRounds; ++round) {
    const Simplification result =
        spvdirect::Simplify(editor_, workspace_.facts, function);
    changed |= Verified(result.changed, function, "simplify");
    if (!result.may_find_more) break;
  }
  return changed;
}

bool FunctionOptimizer::TidyBlocks(Function& function) {
  return Verified(spvdirect::TidyBlocks(editor_, workspace_.facts, function),
                  function, "tidy-blocks");
}

bool FunctionOptimizer::Unroll(Function& function) {
  size_t budget = kUnrollBudget;
  bool changed = false;
  for (int round = 0;
       round < kMaxUnrollRounds &&
       Verified(UnrollLoops(editor_, function, budget), function, "unroll");
       ++round) {
    // Most blocks of the copies are empty, and would slow down each later step.
    TidyBlocks(function);
    Simplify(function);
    PromoteAndSimplify(function);
    NestJumps(function);
    changed = true;
  }
  return changed;
}

bool FunctionOptimizer::DeleteDeadCode(Function& function,
                                       UndefinedStores undefined_stores) {
  return Verified(DeleteDeadInstructions(editor_, workspace_.facts, own(),
                                         function, undefined_stores),
                  function, "dead-code");
}

bool FunctionOptimizer::LocalizeResources(Function& function) {
  return Verified(spvdirect::LocalizeResources(editor_, function), function,
                  "localize-resources");
}

bool FunctionOptimizer::Inline(bool optimize_callees,
                               bool may_store_resources) {
  ForgetGlobalUses();
  const bool changed =
      InlineCalls(editor_, may_store_resources, [&](Function& callee) {
        VerifyIfDebugging(editor_.module(), callee, "inline");
        if (!optimize_callees) return;
        NestJumps(callee);
        if (!PromoteAndSimplify(callee)) Simplify(callee);
        DeleteDeadCode(callee, UndefinedStores::kKeep);
        TidyBlocks(callee);
      });
  ForgetGlobalUses();
  VerifyIfDebugging(editor_.module(), "inline");
  return changed;
}

bool FunctionOptimizer::PromoteAndSimplify(Function& function) {
  bool changed = false;
  for (int round = 0; round < kMaxPromoteRounds && Promote(function); ++round) {
    changed = true;
    if (!Simplify(function) || !HasVariables(function)) break;
  }
  return changed;
}

bool FunctionOptimizer::CleanUp(Function& function) {
  const bool deleted = DeleteDeadCode(function);
  if (!TidyBlocks(function)) return deleted;
  reshaped_.insert(function.result_id());
  return true;
}

bool FunctionOptimizer::Optimize(Function& function) {
  bool changed = NestJumps(function);
  if (PromoteAndSimplify(function)) {
    changed = true;
  } else if (Simplify(function)) {
    PromoteAndSimplify(function);
    changed = true;
  }
  changed |= Unroll(function);
  if (LowerSwitches(function)) {
    reshaped_.insert(function.result_id());
    changed = true;
  }
  return CleanUp(function) || changed;
}

bool FunctionOptimizer::Finish(Function& function) {
  // Merged blocks and new selects have more in common.
  const bool is_reshaped = reshaped_.erase(function.result_id()) != 0;
  bool changed = is_reshaped && Simplify(function);
  changed |= LocalizeResources(function);
  if (changed || is_reshaped) changed |= CleanUp(function);
  return KeepLargeLoopsRolled(editor_, function) || changed;
}

}  // namespace spvdirect
