#ifndef SPIRV_DIRECT_PASSES_IR_NEGATIVE_INDICES_H_
#define SPIRV_DIRECT_PASSES_IR_NEGATIVE_INDICES_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// An access chain may not have a negative constant as an index, even where it
// does not run. Replaces each with the unsigned constant that has the same
// bits. Returns whether there was one.
bool LowerNegativeIndices(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_NEGATIVE_INDICES_H_
