// Deletes what the rewrites have made dead, and nothing that was dead before.
// Unlike the stock dead-code pass, it keeps bindings and Volatile loads.

#ifndef SPIRV_DIRECT_PASSES_UTILS_DEAD_CODE_H_
#define SPIRV_DIRECT_PASSES_UTILS_DEAD_CODE_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/editor.h"

namespace spvdirect {

void RemoveDeadCode(Editor& editor, const ModuleFacts& facts);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_DEAD_CODE_H_
