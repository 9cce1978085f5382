// Keeps images, samplers and pointers where Vulkan wants them, after inlining
// and promotion have turned them into values.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_RESOURCES_H_
#define SPIRV_DIRECT_PASSES_SCALAR_RESOURCES_H_

#include "passes/ir/control_flow.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Whether `def` is a handle or a pointer that can be made again from its
// operands.
bool CanRebuild(const ModuleIndex& module, const Instruction* def);

// Whether `resource` may have another index in each iteration of `loop`, where
// Vulkan wants a uniform one: that of a descriptor or of a push constant.
bool DescriptorVariesIn(const ModuleIndex& module, const ControlFlow& flow,
                        const Block& loop, Id resource);

// Afterwards no resource goes through a phi, and each handle is loaded in the
// block that uses it. A real choice between resources goes back into a
// variable. Returns whether it changed anything.
bool LocalizeResources(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_RESOURCES_H_
