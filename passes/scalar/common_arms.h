// Computes once, before an if, what both of its arms compute.
//
//   if (c) x = f(a) + 1; else x = f(a) * b;
//     =>   t = f(a); if (c) x = t + 1; else x = t * b;
//
// A subgroup that takes both arms then does the work once, and no other does
// more. But the results wait in registers, so only work that is worth them
// moves.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_COMMON_ARMS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_COMMON_ARMS_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Returns whether it changed anything. `flow` is then out of date.
bool HoistCommonCode(Editor& editor, const ModuleFacts& facts,
                     const ControlFlow& flow);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_COMMON_ARMS_H_
