// What each of the three passes does. --direct runs them on one workspace.

#ifndef SPIRV_DIRECT_PASSES_PASS_BODIES_H_
#define SPIRV_DIRECT_PASSES_PASS_BODIES_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

// Each returns whether it changed the module.
bool InlinePointerLets(Workspace& workspace);
bool MakeVariableAccessDirect(Workspace& workspace);
bool PropagateArrayCopies(Workspace& workspace,
                          bool scalar_replacement_follows = false);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_PASS_BODIES_H_
