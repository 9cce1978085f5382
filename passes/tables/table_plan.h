// All that is needed to replace one family of arrays with a table.

#ifndef SPIRV_DIRECT_PASSES_TABLES_TABLE_PLAN_H_
#define SPIRV_DIRECT_PASSES_TABLES_TABLE_PLAN_H_

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "passes/tables/read_plan.h"

namespace spvdirect {

struct TablePlan : Rows {
  const Family* family = nullptr;
  std::map<Pattern, ReadPlan> reads;
  // As they were planned. Another table may make an index constant meanwhile.
  std::unordered_map<const Instruction*, AccessPath> load_paths;
  std::vector<Instruction*> loops;  // The OpLoopMerges around its fills.
};

// Empty if the family cannot be a table, or is cheaper as it is.
std::optional<TablePlan> PlanTable(const ModuleIndex& module,
                                   const Family& family, ScalarLayout& layout,
                                   const AnalysisOf& analysis_of);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_TABLE_PLAN_H_
