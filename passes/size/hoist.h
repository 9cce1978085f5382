// Computes once, in a common dominator, what several branches repeat.
//
//   if (a) f(push.n * 4);        t = push.n * 4;
//   if (b) g(push.n * 4);   =>   if (a) f(t);
//                                if (b) g(t);
//
// Only push constants move, and what is computed from them and from constants.
// Those values are the same in all invocations, so a longer life costs no
// vector register.

#ifndef SPIRV_DIRECT_PASSES_SIZE_HOIST_H_
#define SPIRV_DIRECT_PASSES_SIZE_HOIST_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Returns whether it changed anything.
bool HoistRepeatedValues(Editor& editor, const ModuleFacts& facts,
                         Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_HOIST_H_
