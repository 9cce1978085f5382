// Deletes what legalizing leaves unused.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_LEFTOVERS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_LEFTOVERS_H_

#include <unordered_set>

#include "passes/utils/workspace.h"

namespace spvdirect {

// The code of a resource with one target and no index is never read. Deletes
// those of `declarations`, parameters and Private variables, that are not.
void DeleteUnreadCodes(Workspace& workspace,
                       const std::unordered_set<Id>& declarations);

// Deletes the unused types of variables and structs that hold resources. Vulkan
// forbids the structs even if nothing has that type; with `only_for_structs`, a
// module without one stays as it is. Returns whether it deleted any.
bool DeleteResourceAggregateTypes(Editor& editor, bool only_for_structs);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_LEFTOVERS_H_
