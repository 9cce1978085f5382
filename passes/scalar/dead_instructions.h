// Deletes what does not contribute to an effect of the function: values,
// components of them, stores to variables that are not read, and whole branches
// and loops.
//
// Everything starts dead, so cycles of phis go too. A loop that may be waiting
// for another invocation stays, since its volatile load or atomic counts as an
// effect.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_DEAD_INSTRUCTIONS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_DEAD_INSTRUCTIONS_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/editor.h"
#include "passes/scalar/own_variables.h"

namespace spvdirect {

// A store of an undefined value tells promotion that the old value is dead.
enum class UndefinedStores { kKeep, kDelete };

// The function has no unreachable code. Returns whether it changed anything.
bool DeleteDeadInstructions(Editor& editor, const ModuleFacts& facts,
                            const OwnVariables& own, Function& function,
                            UndefinedStores undefined_stores);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_DEAD_INSTRUCTIONS_H_
