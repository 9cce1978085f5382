// Turns arrays that are filled with constants, or with a few values, into
// constant tables.

#ifndef SPIRV_DIRECT_PASSES_TABLES_TABLES_H_
#define SPIRV_DIRECT_PASSES_TABLES_TABLES_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

// Returns whether it changed anything.
bool MakeTables(Workspace& workspace);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_TABLES_H_
