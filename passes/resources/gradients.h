// Makes a sample independent of its neighbours, so that it may go in a branch.
//
//   sample(t, uv)   =>   sampleGrad(t, uv, dPdx(uv), dPdy(uv))

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_GRADIENTS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_GRADIENTS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// False for a sample that is biased or projective, and for other instructions.
bool CanTakeGradients(const ModuleIndex& module, const Instruction* sample);
void TakeGradients(Editor& editor, Instruction* sample);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_GRADIENTS_H_
