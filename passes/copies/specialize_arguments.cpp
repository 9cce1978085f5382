#include "passes/copies/specialize_arguments.h"

#include <algorithm>

#include "passes/analysis/statistics.h"
#include "passes/copies/cost_rules.h"
#include "passes/ir/call_graph.h"
#include "passes/origins/specializer.h"

namespace spvdirect {
namespace {

bool HasTooManyParameters(const Variant& variant) {
  return variant.CountParameters() > kMaxOptionalParameters;
}

void KeepAffordable(const CopySummary& callee, std::vector<Variant>& variants) {
  // All or none, so that a second run does not pick the next few.
  if (variants.size() > kMaxOptionalClones ||
      variants.size() * callee.instructions > kMaxOptionalCloneInstructions) {
    variants.clear();
  }
  variants.erase(std::remove_if(variants.begin(), variants.end(),
                                [&](const Variant& variant) {
                                  return !CloneIsWorthIt(callee,
                                                         variant.bytes_saved);
                                }),
                 variants.end());
}

}  // namespace

std::vector<Function*> SpecializeArguments(Workspace& workspace,
                                           const CopyFacts& facts,
                                           Function& callee,
                                           std::vector<CallPlan> plans) {
  const ModuleIndex& module = workspace.module();
  const Id id = callee.result_id();
  // Some callers have been replaced by their own clones.
  plans.erase(std::remove_if(
                  plans.begin(), plans.end(),
                  [](const CallPlan& plan) { return !plan.call->IsInAList(); }),
              plans.end());
  OriginPool pool(module);
  std::vector<Variant> variants =
      GroupCalls(module, workspace.facts.aliasing, pool, plans);
  if (std::any_of(variants.begin(), variants.end(), HasTooManyParameters))
    return {};
  const bool replaces_original = variants.size() == 1 &&
                                 plans.size() == module.Uses(id).size() &&
                                 !IsExternal(module, id);
  if (!replaces_original) KeepAffordable(*facts.SummaryOf(id), variants);

  std::vector<Function*> clones;
  for (const Variant& variant : variants) {
    Fired(Rewrite::kSpecializeArgument);
    clones.push_back(&Specialize(workspace.editor, workspace.facts,
                                 workspace.cloner, callee, variant));
    workspace.Flatten(*clones.back());
  }
  if (!clones.empty() && !module.HasUses(id) && !IsExternal(module, id))
    workspace.editor.Kill(callee);
  return clones;
}

}  // namespace spvdirect
