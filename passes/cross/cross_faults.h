// SPIRV-Cross prints a few valid forms wrongly, or does so once their operands
// are bound to variables.

#ifndef SPIRV_DIRECT_PASSES_CROSS_CROSS_FAULTS_H_
#define SPIRV_DIRECT_PASSES_CROSS_CROSS_FAULTS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Rewrites those forms as equivalent ones. Returns whether it changed the
// module.
bool AvoidSpirvCrossFaults(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_CROSS_FAULTS_H_
