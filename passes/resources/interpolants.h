// HLSL front ends interpolate a value, or a copy, where SPIR-V wants the input
// variable itself.
//
//   t = uv; f(&t) { InterpolateAtCentroid(*t) }   => InterpolateAtCentroid(&uv)

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_INTERPOLANTS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_INTERPOLANTS_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

// Points each interpolation whose operand can be traced at its input. Returns
// whether it changed anything.
bool TraceInterpolants(Workspace& workspace);

// Reports an error if an interpolation has no input as its operand.
void CheckInterpolants(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_INTERPOLANTS_H_
