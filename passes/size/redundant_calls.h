// Treats a call that has no effect as any other value: an unused one is
// deleted, and a repeated one is reused.
//
//   f(x); g(f(y), f(y));   =>   t = f(y); g(t, t);

#ifndef SPIRV_DIRECT_PASSES_SIZE_REDUNDANT_CALLS_H_
#define SPIRV_DIRECT_PASSES_SIZE_REDUNDANT_CALLS_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

// Gives `function` a summary, for the optimization of its callers. Its callees
// must have theirs.
void SummarizeForCallers(ModuleFacts& facts, Function& function);

// Each returns whether it changed anything. A callee may be deleted with its
// last call.
bool DeleteUnusedCalls(Workspace& workspace, Function& function);
bool ReuseCalls(Workspace& workspace, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_REDUNDANT_CALLS_H_
