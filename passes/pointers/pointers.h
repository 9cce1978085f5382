// The steps that remove pointers from selects, phis, variables and arguments.

#ifndef SPIRV_DIRECT_PASSES_POINTERS_POINTERS_H_
#define SPIRV_DIRECT_PASSES_POINTERS_POINTERS_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

// Each returns whether it changed the module.

// Replaces selects, phis and variables of pointers with ones of indices, where
// the access paths differ only in those.
bool MergePointerIndices(Workspace& workspace, Function& function);

enum class Arguments {
  kIllegal,  // Those that the module's capabilities do not allow.
  kAll,      // All but whole Function and Private variables, and handles.
};
bool SpecializePointerArguments(Workspace& workspace, Arguments which);

// Fails the workspace if a call is left that Vulkan forbids.
void CheckPointerArguments(Workspace& workspace);

// Drops the variable pointers capabilities if nothing needs them.
void TrimVariablePointers(Workspace& workspace);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_POINTERS_POINTERS_H_
