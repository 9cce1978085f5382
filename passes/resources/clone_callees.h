// Gives the calls that pass different resources a callee of their own, so that
// it needs no branch to tell them apart.
//
//   t = day; shade(&t); u = night; shade(&u)  =>  shade(&t); shade_night(&u)

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_CLONE_CALLEES_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_CLONE_CALLEES_H_

#include "passes/resources/resource_flow.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// One level of calls at a time: `flow` knows nothing of the calls in a clone.
// Clones no more instructions than `budget`, and takes them from it. Returns
// whether it cloned any.
bool CloneForResources(Workspace& workspace, const ResourceFlow& flow,
                       uint64_t& budget);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_CLONE_CALLEES_H_
