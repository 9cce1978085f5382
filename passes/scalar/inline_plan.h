// Decides which functions are inlined.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_INLINE_PLAN_H_
#define SPIRV_DIRECT_PASSES_SCALAR_INLINE_PLAN_H_

#include <unordered_set>

#include "passes/ir/call_graph.h"

namespace spvdirect {

// All that have a body and are neither recursive nor DontInline. If the module
// would grow past the limit, only the smaller ones, and those with a single
// call.
std::unordered_set<Id> ChooseCalleesToInline(const ModuleIndex& module,
                                             const CallGraph& graph);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_INLINE_PLAN_H_
