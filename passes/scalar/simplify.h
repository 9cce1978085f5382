// Folds instructions, reuses equal values and loads, and folds constant
// branches, in one walk down the dominator tree, as LLVM's EarlyCSE does.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_SIMPLIFY_H_
#define SPIRV_DIRECT_PASSES_SCALAR_SIMPLIFY_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/editor.h"

namespace spvdirect {

struct Simplification {
  bool changed = false;
  // Control flow or the phi of a loop has changed, so another walk may find
  // more.
  bool may_find_more = false;
};

Simplification Simplify(Editor& editor, const ModuleFacts& facts,
                        Function& function);

// Replaces the result of `inst` with `value`, which takes over its NonUniform,
// and deletes it. Refuses only to put an undefined or null pointer in its
// place, since no access may name one directly.
bool ReplaceValue(Editor& editor, Instruction* inst, Id value);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_SIMPLIFY_H_
