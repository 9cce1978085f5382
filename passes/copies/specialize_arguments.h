// Moves the copy of an array argument into a clone of the callee, where the
// rewrites of one function can remove it.
//
//   t = u.rows[i]; f(t)   =>   f_u_rows_X(i), which starts with t = u.rows[i]

#ifndef SPIRV_DIRECT_PASSES_COPIES_SPECIALIZE_ARGUMENTS_H_
#define SPIRV_DIRECT_PASSES_COPIES_SPECIALIZE_ARGUMENTS_H_

#include <vector>

#include "passes/copies/copy_analysis.h"
#include "passes/origins/variants.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// Makes the profitable clones, retargets the planned calls to them, and returns
// them.
std::vector<Function*> SpecializeArguments(Workspace& workspace,
                                           const CopyFacts& facts,
                                           Function& callee,
                                           std::vector<CallPlan> plans);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_SPECIALIZE_ARGUMENTS_H_
