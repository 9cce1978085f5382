// Only a gather may have a run-time offset in Vulkan. HLSL front ends emit one
// wherever they cannot see a constant, and count on inlining and unrolling.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_IMAGE_OFFSETS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_IMAGE_OFFSETS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Whether an image instruction has an offset that has to become a constant.
bool HasUnfoldedOffsets(const ModuleIndex& module);

// Turns each such Offset that is a constant into a ConstOffset, and deletes
// the other instructions if they are unused. Returns whether it changed any.
bool LegalizeImageOffsets(Editor& editor);

// Fails at a ConstOffset that is still computed. Warns of the first run-time
// Offset, and leaves the verdict on it to the validator.
void CheckImageOffsets(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_IMAGE_OFFSETS_H_
