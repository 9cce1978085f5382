// Runs the rewrites that remove copies until none has anything left to do.

#ifndef SPIRV_DIRECT_PASSES_COPIES_SCHEDULE_H_
#define SPIRV_DIRECT_PASSES_COPIES_SCHEDULE_H_

#include "passes/copies/copy_analysis.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// Returns whether it changed the module.
bool RemoveCopies(Workspace& workspace, CopyFacts& facts);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_SCHEDULE_H_
