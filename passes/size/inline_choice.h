// Decides which functions are smaller inlined than called.

#ifndef SPIRV_DIRECT_PASSES_SIZE_INLINE_CHOICE_H_
#define SPIRV_DIRECT_PASSES_SIZE_INLINE_CHOICE_H_

#include <unordered_set>

#include "passes/ir/call_graph.h"

namespace spvdirect {

// The functions whose copies take fewer words than their definition and their
// calls do, and those that must be inlined to be legal. It walks each function
// once, and so only estimates what will fold in the copies.
std::unordered_set<Id> ChooseCalleesThatShrink(const ModuleIndex& module,
                                               const CallGraph& graph);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_INLINE_CHOICE_H_
