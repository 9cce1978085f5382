// Rewrites for descriptors that must be reached through a pointer: the elements
// of arrays, and the images of texel pointers.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_DESCRIPTOR_ARRAYS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_DESCRIPTOR_ARRAYS_H_

#include <set>

#include "passes/utils/workspace.h"

namespace spvdirect {

// While resources are being legalized, an OpBitcast of a handle, or of an array
// of them, stands for the pointer that it was loaded through: its *source*.

// Afterwards a variable of resources is only loaded, stored and passed. An
// OpCopyMemory is split, and a texel pointer takes the source of its image.
void AccessResourcesPlainly(Editor& editor);
// Replaces each such cast whose source has become known.
void ResolveSourceCasts(Editor& editor);

// The types of the arrays of handles that are loaded from their bindings, and
// that nothing assembles or changes by elements.
std::set<Id> FindWholeArrays(const ModuleIndex& module);

// Reads the elements of those arrays through their sources, and loads any other
// array element by element.
//
//   t = all; use(t[i])   =>   t = all; use((&t)[i]),  where &t is &all
void IndexArraysAtSource(Editor& editor, const std::set<Id>& whole_arrays);

// Vulkan has only arrays of descriptors with one dimension. The binding keeps
// its number of descriptors, and their order.
//
//   Texture2D t[2][3]; t[i][j]   =>   Texture2D t[6]; t[3 * i + j]
//
// An array that is used whole or by rows is an error, or with `may_wait` is
// left for a later call. Returns whether there was an array of arrays.
bool FlattenDescriptorArrays(Workspace& workspace, bool may_wait = false);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_DESCRIPTOR_ARRAYS_H_
