#include "passes/tables/tables.h"

#include <map>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/tables/returned_rows.h"
#include "passes/tables/table_rewriter.h"

namespace spvdirect {
namespace {

std::vector<TablePlan> PlanTables(const ModuleFacts& facts,
                                  const std::vector<Family>& families,
                                  ScalarLayout& layout) {
  std::map<Id, FunctionAnalysis> analyses;
  const AnalysisOf analysis_of = [&](Function& function) -> FunctionAnalysis& {
    return analyses.try_emplace(function.result_id(), facts, function)
        .first->second;
  };
  std::vector<TablePlan> plans;
  size_t globals = facts.usage.global_variables;
  for (const Family& family : families) {
    auto plan = PlanTable(facts.module, family, layout, analysis_of);
    if (!plan) continue;
    // At most a table of rows, and one of choices for each kind of read.
    globals += 1 + plan->reads.size();
    if (globals > kMaxGlobalVariables / 2) break;
    plans.push_back(std::move(*plan));
  }
  return plans;
}

}  // namespace

bool MakeTables(Workspace& workspace) {
  ScalarLayout layout(workspace.module());
  // It changes signatures, so summaries must be made again before going on.
  if (ReturnRowNumbers(workspace, layout)) return true;
  const std::vector<Family> families = FindFamilies(workspace.facts, layout);
  const std::vector<TablePlan> plans =
      PlanTables(workspace.facts, families, layout);
  for (const TablePlan& plan : plans) {
    Fired(plan.slot_types.empty() ? Rewrite::kTableOfRows
                                  : Rewrite::kTableOfChoices);
    ApplyTablePlan(workspace.editor, layout, plan);
  }
  if (plans.empty()) return false;
  workspace.RemoveDeadCode();
  return true;
}

}  // namespace spvdirect
