// Applies a plan. Each variable and parameter of the family keeps its id, and
// becomes a row number, or a struct of that number and the slots.

#ifndef SPIRV_DIRECT_PASSES_TABLES_TABLE_REWRITER_H_
#define SPIRV_DIRECT_PASSES_TABLES_TABLE_REWRITER_H_

#include "passes/ir/editor.h"
#include "passes/tables/table_plan.h"

namespace spvdirect {

// Other plans stay valid, as long as no dead code is deleted in between.
void ApplyTablePlan(Editor& editor, ScalarLayout& layout,
                    const TablePlan& plan);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_TABLE_REWRITER_H_
