// Traces a pointer or a handle back to where it was made, and sorts the paths
// into shapes.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_PATH_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_PATH_H_

#include <vector>

#include "passes/ir/access_path.h"

namespace spvdirect {

// A handle counts as the pointer that it was loaded through.
struct ResourcePath {
  Id base = 0;  // A variable, or a resource that cannot be traced further.
  std::vector<Id> indices;
  bool non_uniform = false;
};

// Whether the result of `inst` is its first operand, or a part of that.
bool ExtendsResourcePath(const ModuleIndex& module, const Instruction* inst);
// Whether `inst` makes a value that has to stay beside its user, as a sampled
// image does, of other resources.
bool WrapsResources(const Instruction* inst);

ResourcePath TraceResource(const ModuleIndex& module, Id resource);

// A *target* is a place that a resource may stand for. Its pattern has the
// members, and the constant indices that must stay constant: those of
// descriptors, push constants and interface variables.
Place ExtendTarget(const ModuleIndex& module, Place target,
                   const std::vector<Id>& indices);

// The elements of one descriptor array have the same *shape*. Each kAnyIndex in
// a shape is a slot.
Place ShapeOfTarget(const ModuleIndex& module, Place target);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_PATH_H_
