// Deletes the functions, variables, constants and types that no entry point or
// export needs.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_DEAD_GLOBALS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_DEAD_GLOBALS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Unused inputs go too, unless `preserve_interface`; and so do bindings and
// specialization constants, unless the context preserves them. Outputs stay,
// and so does debug information, which keeps no function or variable alive.
// Returns whether it changed anything.
bool DeleteDeadGlobals(Editor& editor, bool preserve_interface);

// Only the functions.
bool DeleteDeadFunctions(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_DEAD_GLOBALS_H_
