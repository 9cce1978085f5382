// Finds what HLSL front ends leave for the optimizer to legalize: textures and
// pointers that are treated as ordinary values.

#ifndef SPIRV_DIRECT_PASSES_SIZE_ILLEGAL_RESOURCES_H_
#define SPIRV_DIRECT_PASSES_SIZE_ILLEGAL_RESOURCES_H_

#include "passes/ir/module_index.h"

namespace spvdirect {

// Whether a resource enters or leaves `function` in a way that only inlining
// can remove: in a variable, in a struct or an array, or as its result.
bool PassesResourcesIllegally(const ModuleIndex& module, Function& function);

// Whether any function still stores, chooses or assembles a resource, or
// interpolates a copy of an input.
bool HasIllegalResources(const ModuleIndex& module);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_ILLEGAL_RESOURCES_H_
