// Turns arrays that are filled with constants, or with a few values, into
// constant tables. What stays in the variable is the number of a row, and those
// values.
//
//   if (c) a = {1, 2}; else a = {3, 4};      if (c) a = 0; else a = 1;
//   use(a[i]);                          =>   use(kRows[a][i]);
//
//   a = {x, y, y, x, ...};                   a = (x, y);
//   use(a[i]);                          =>   use(kChoices[i] ? a.y : a.x);

#ifndef SPIRV_DIRECT_PASSES_TABLES_TABLES_H_
#define SPIRV_DIRECT_PASSES_TABLES_TABLES_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

// Returns whether it changed anything.
bool MakeTables(Workspace& workspace);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_TABLES_H_
