// Rewrites for arrays of descriptors that are copied, or have several
// dimensions.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_DESCRIPTOR_ARRAYS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_DESCRIPTOR_ARRAYS_H_

#include <set>

#include "passes/utils/workspace.h"

namespace spvdirect {

// An array of handles that is only ever copied whole stands for its source, as
// a pointer would. Each read of an element then goes through an OpBitcast of
// the array to that pointer. Any other array is loaded element by element.
//
//   t = all; use(t[i])   =>   t = all; use((&t)[i]),  where &t is &all
//
// Returns the types of the arrays of the first kind.
std::set<Id> IndexArraysAtSource(Editor& editor);
// Removes those casts where the source has become known.
void ResolveArrayCasts(Editor& editor);

// Vulkan has only arrays of descriptors with one dimension. The binding keeps
// its number of descriptors, and their order.
//
//   Texture2D t[2][3]; t[i][j]   =>   Texture2D t[6]; t[3 * i + j]
//
// Returns whether there was such an array.
bool FlattenDescriptorArrays(Workspace& workspace);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_DESCRIPTOR_ARRAYS_H_
