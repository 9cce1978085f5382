// A function that returns one of several constant arrays returns its number
// instead. The caller then copies a row of a table, and that copy is forwarded.
//
//   T f() { if (c) return A; return B; }      uint f() { if (c) return 0; ... }
//   t = f();                             =>   t = kRows[f()];

#ifndef SPIRV_DIRECT_PASSES_TABLES_RETURNED_ROWS_H_
#define SPIRV_DIRECT_PASSES_TABLES_RETURNED_ROWS_H_

#include "passes/tables/scalars.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// Returns whether it changed anything.
bool ReturnRowNumbers(Workspace& workspace, ScalarLayout& layout);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_RETURNED_ROWS_H_
