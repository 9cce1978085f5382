// Replaces branches on constants, and drops constructs that are left with
// nothing to do.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_CONSTANT_BRANCHES_H_
#define SPIRV_DIRECT_PASSES_SCALAR_CONSTANT_BRANCHES_H_

#include "passes/ir/control_flow.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Whether the edges from the construct of `header` to `target` would be legal,
// and would join the same invocations, without the header's merge instruction.
// They must be unconditional, and not break out of an inner construct.
bool IsReachedPlainly(const Block* target, const Block& header,
                      const Block* except = nullptr);

// The one successor that `block` can go to, if FoldConstantBranches will delete
// its other edges; else null.
const Block* TakenSuccessor(const ModuleIndex& module, const ControlFlow& flow,
                            const Block& block);

// Whether a specialization constant decides which way `join` is reached. The
// driver then drops the other ways, and all the code that only they need.
bool AwaitsSpecialization(const ModuleIndex& module, const Block& join);

// Returns whether it changed anything. `flow` is then out of date.
bool FoldConstantBranches(Editor& editor, Function& function,
                          const ControlFlow& flow);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_CONSTANT_BRANCHES_H_
