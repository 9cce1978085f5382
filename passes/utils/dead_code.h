// Deletes the code that the rewrites have made dead, starting from the ids that
// the editor has marked. Unlike the stock dead-code pass, it keeps bindings and
// volatile loads.

#ifndef SPIRV_DIRECT_PASSES_UTILS_DEAD_CODE_H_
#define SPIRV_DIRECT_PASSES_UTILS_DEAD_CODE_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Returns whether a Private variable was deleted, which may change any
// function.
bool RemoveDeadCode(Editor& editor, const ModuleFacts& facts);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_DEAD_CODE_H_
