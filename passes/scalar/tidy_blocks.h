// Merges blocks, and replaces small ifs with selects.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_TIDY_BLOCKS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_TIDY_BLOCKS_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Repeats both, and folds constant branches, until none applies. Code never
// moves out of a loop or a branch, unless it is harmless there. The function
// has no unreachable code. Returns whether it changed anything.
bool TidyBlocks(Editor& editor, const ModuleFacts& facts, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_TIDY_BLOCKS_H_
