// Gives each entry point its own copy of a Private variable that holds
// resources, and its own clones of the functions that lead to it. Otherwise
// each would branch over, and so use, the bindings of all the others.
//
//   a() { t = day; f(); }  b() { t = night; f(); }  f() { use(t); }
//     =>   b() { t_b = night; f_b(); }  f_b() { use(t_b); }

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_ENTRY_POINTS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_ENTRY_POINTS_H_

#include "passes/resources/resource_types.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// A function that nothing calls counts as an entry point. Clones no more
// instructions than `budget`, and takes them from it.
void SeparateEntryPoints(Workspace& workspace, const ResourceTypes& types,
                         uint64_t& budget);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_ENTRY_POINTS_H_
