// Why it ends: every rewrite deletes an access to a copy, sends a read to an
// earlier source or a write to a later destination, or replaces an array with
// smaller parts, or moves a pointer out of a loop. None does the reverse of
// another, and all of these are finite.

#include "passes/copies/function_schedule.h"

#include <algorithm>
#include <optional>

#include "passes/ir/verifier.h"
#include "passes/utils/safety_limit.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr int kRewriteLimit = 4096;

bool MayBeCopy(const ModuleIndex& module, const Instruction& inst) {
  const auto is_local_array = [&](Id pointer) {
    return module.PointsToOwnMemory(pointer) &&
           module.type(module.Pointee(pointer)).holds_array;
  };
  if (module.type(inst.type_id()).holds_array) return true;
  switch (inst.opcode()) {
    case Op::OpVariable:
      return is_local_array(inst.result_id());
    case Op::OpLoad:
      return MayHaveMembersToSink(module, inst);
    case Op::OpStore:
      return is_local_array(In(&inst, 0)) || MayWriteBackStruct(module, inst);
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

// The state of one pass over the table. The plan is made once and reused.
struct Attempt {
  CopyWorkspace& workspace;
  CopyAnalysis& analysis;
  std::optional<ForwardingPlan> plain_reads;
  std::optional<std::vector<CallPlan>> calls;
};

// The calls that a clone could spare a copy. Needs `plain_reads`.
const std::vector<CallPlan>& PlannedCalls(Attempt& it) {
  if (!it.calls)
    PlanInOutArguments(it.analysis, it.calls.emplace(it.plain_reads->calls()));
  return *it.calls;
}

bool ForwardPlainReads(Attempt& it) {
  return ForwardReads(
      it.workspace.editor, it.analysis,
      it.plain_reads.emplace(it.analysis, ReadScope::kPlainLoads));
}

bool ForwardDeferredReads(Attempt& it) {
  return it.plain_reads->has_deferred_reads() &&
         ForwardReads(it.workspace.editor, it.analysis,
                      ForwardingPlan(it.analysis, ReadScope::kAll));
}

template <bool (*kRewrite)(CopyWorkspace&, CopyAnalysis&)>
bool Call(Attempt& it) {
  return kRewrite(it.workspace, it.analysis);
}

enum class Stage {
  kRemove,  // Removes a copy whole.
  // Splits a copy or expands it. That hides it from the rewrites above, and
  // from a clone that could read it in place, so it comes after both.
  kSplit,
  kCleanUp,  // Only in a function that has changed.
};

struct FunctionRewrite {
  const char* name;
  Stage stage;
  bool (*apply)(Attempt&);
};

constexpr FunctionRewrite kFunctionRewrites[] = {
    {"drop-dead-stores", Stage::kRemove, Call<DropDeadStores>},
    {"drop-redundant-stores", Stage::kRemove, Call<DropRedundantStores>},
    {"build-arguments-in-place", Stage::kRemove, Call<BuildArgumentsInPlace>},
    {"hoist-buffer-pointers", Stage::kRemove, Call<HoistBufferPointers>},
    {"forward-plain-reads", Stage::kRemove, ForwardPlainReads},
    {"read-results-from-source", Stage::kRemove, Call<ReadResultsFromSource>},
    {"remember-sources", Stage::kSplit, Call<RememberSources>},
    {"shrink-structs", Stage::kSplit, Call<ShrinkStructs>},
    {"build-in-destination", Stage::kSplit, Call<BuildInDestination>},
    {"change-in-place", Stage::kSplit, Call<ChangeInPlace>},
    {"narrow-write-backs", Stage::kSplit, Call<NarrowWriteBacks>},
    {"forward-deferred-reads", Stage::kSplit, ForwardDeferredReads},
    {"narrow-loads", Stage::kSplit, Call<NarrowLoads>},
    {"shrink-variables", Stage::kSplit, Call<ShrinkVariables>},
    {"split-elements", Stage::kSplit, Call<SplitElements>},
    {"sink-members", Stage::kSplit, Call<SinkMembers>},
    {"drop-empty-loops", Stage::kCleanUp, Call<DropEmptyLoops>},
};

}  // namespace

bool FunctionSchedule::MayHaveWork(Function& function) const {
  return MayHoldCopies(workspace_.common.module(), function) ||
         (may_have_empty_loops_.count(function.result_id()) &&
          HasLoop(function));
}

FunctionSchedule::Outcome FunctionSchedule::Run(Function& function) {
  Outcome outcome;
  SafetyLimit limit(*workspace_.editor.context(), "rewrites in one function",
                    kRewriteLimit);
  while (MayHaveWork(function) && limit.Allows()) {
    outcome.analysis =
        std::make_unique<CopyAnalysis>(workspace_.facts, function);
    if (!ApplyFirstRewrite(outcome)) {
      if (outcome.calls.empty())
        may_have_empty_loops_.erase(function.result_id());
      break;
    }
    outcome.changed = true;
    outcome.analysis.reset();
    MayHaveEmptyLoops(function.result_id());
    workspace_.common.RemoveDeadCode();
  }
  return outcome;
}

bool FunctionSchedule::ApplyFirstRewrite(Outcome& outcome) {
  Function& function = outcome.analysis->function;
  Attempt attempt{workspace_, *outcome.analysis};
  for (const FunctionRewrite& rewrite : kFunctionRewrites) {
    if ((rewrite.stage != Stage::kRemove && waits_for_clones_ &&
         !PlannedCalls(attempt).empty()) ||
        (rewrite.stage == Stage::kCleanUp &&
         !may_have_empty_loops_.count(function.result_id()))) {
      break;
    }
    if (rewrite.apply(attempt)) {
      VerifyIfDebugging(workspace_.common.module(), function, rewrite.name);
      return true;
    }
  }
  outcome.calls = PlannedCalls(attempt);
  return false;
}

}  // namespace spvdirect
