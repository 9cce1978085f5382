// SPIRV-Tools' writer puts a DebugNoLine before an instruction that lacks a
// line and follows one that has one. That is invalid outside a block, and
// before a variable or a phi.

#ifndef SPIRV_DIRECT_PASSES_REWRITE_DEBUG_LINES_H_
#define SPIRV_DIRECT_PASSES_REWRITE_DEBUG_LINES_H_

#include "passes/analysis/module_index.h"

namespace spvdirect {

// Gives each such instruction an OpNoLine of its own, so it must follow the
// last edit. Returns whether there was one.
bool EndLinesLegally(IRContext& context);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REWRITE_DEBUG_LINES_H_
