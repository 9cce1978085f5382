// Legalizes the buffers, textures and pointers that a module keeps in variables
// and aggregates, returns, or chooses between. It inlines nothing.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_LEGALIZE_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_LEGALIZE_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

bool StoresOrChoosesResources(const ModuleIndex& module);

// Puts the locals that hold resources in SSA form. A phi takes the name of its
// variable, for errors.
void PromoteResourceVariables(Workspace& workspace);

// Pointer arguments must have been specialized. Returns whether it changed the
// module, and fails the workspace if it cannot finish.
bool LegalizeResources(Workspace& workspace);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_LEGALIZE_H_
