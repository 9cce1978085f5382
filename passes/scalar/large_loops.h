// Tells the driver not to unroll a loop whose copies would crowd the
// instruction cache.
//
// Mesa unrolls a loop of any size if its counter runs over a local array, to
// save the selects that a run-time index takes. For a short array and a large
// body, that saves little and multiplies the code.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_LARGE_LOOPS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_LARGE_LOOPS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Leaves a loop that has a hint. Returns whether it changed anything.
bool KeepLargeLoopsRolled(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_LARGE_LOOPS_H_
