//   t = g; f(&t); g = t;             =>   f(&g);
//   for (i...) t[i] = ...; b.a = t;  =>   for (i...) b.a[i] = ...;

#include <algorithm>
#include <cassert>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/copies/destination_plan.h"
#include "passes/copies/rewrites.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

bool IsWrittenByCall(const Web& web) {
  return std::any_of(
      web.accesses.begin(), web.accesses.end(), [](const Access* access) {
        return access->kind == Access::kArgument && access->writes;
      });
}

void Apply(Editor& editor, CopyAnalysis& analysis,
           const DestinationPlan& plan) {
  assert(plan.web->accesses.back()->kind == Access::kLoad);
  const bool local = analysis.aliasing.Root(plan.destination.root).owned;
  Fired(local ? Rewrite::kBuildInLocal : Rewrite::kBuildInBuffer);
  const Id pointer =
      Materializer(editor, &analysis.flow).Pointer(plan.pointer, plan.start);
  const AccessPath destination = TracePointer(analysis.module, pointer);
  editor.MarkMaybeDead(pointer);
  const Access* previous = nullptr;
  for (const Access* access : plan.web->accesses) {
    // A call may both read and write through one argument.
    const bool repeated = previous && previous->use.user == access->use.user &&
                          previous->use.operand == access->use.operand;
    previous = access;
    if (repeated || access == plan.web->accesses.back()) continue;
    AccessPath path = destination;
    path.Append(TracePointer(analysis.module,
                             In(access->use.user, access->use.operand)));
    Redirect(editor, access->use, path);
  }
}

bool BuildTemporariesInPlace(CopyWorkspace& workspace, CopyAnalysis& analysis,
                             bool only_arguments) {
  Editor& editor = workspace.editor;
  // A variable is a temporary or a destination in one step, and not both.
  std::unordered_set<Id> temporaries;
  std::unordered_set<Id> destinations;
  std::vector<DestinationPlan> plans;
  for (Id variable : analysis.candidates()) {
    if (destinations.count(variable)) continue;
    for (const Web& web : analysis.LivenessOf(variable).webs()) {
      if (only_arguments && !IsWrittenByCall(web)) continue;
      std::optional<DestinationPlan> plan = PlanDestination(analysis, web);
      if (!plan || temporaries.count(plan->destination.root)) continue;
      // A local cannot shrink once a callee is given a part of it.
      if (only_arguments && !plan->destination.pattern.empty() &&
          analysis.IsCandidate(plan->destination.root)) {
        continue;
      }
      temporaries.insert(variable);
      destinations.insert(plan->destination.root);
      plans.push_back(std::move(*plan));
    }
  }
  for (const DestinationPlan& plan : plans) {
    Apply(editor, analysis, plan);
    workspace.has_illegal_arguments |= plan.needs_clones;
  }
  for (const DestinationPlan& plan : plans) {
    for (Instruction* store : plan.copy) editor.Kill(store);
  }
  return !plans.empty();
}

}  // namespace

bool BuildArgumentsInPlace(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return BuildTemporariesInPlace(workspace, analysis, /*only_arguments=*/true);
}

bool BuildInDestination(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return BuildTemporariesInPlace(workspace, analysis, /*only_arguments=*/false);
}

}  // namespace spvdirect
