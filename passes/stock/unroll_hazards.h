// The loops that the stock unroller would get wrong.

#ifndef SPIRV_DIRECT_PASSES_STOCK_UNROLL_HAZARDS_H_
#define SPIRV_DIRECT_PASSES_STOCK_UNROLL_HAZARDS_H_

#include <vector>

#include "passes/ir/module_index.h"

namespace spvdirect {

bool AsksForUnrolling(const BasicBlock& block);

// The unroller leaves out the last test of a loop, the one that fails; it drops
// the decorations of what it repeats; it miscounts where a counter wraps or is
// wide; and it takes quadratic time. Returns the OpLoopMerge of each loop that
// asks for it, and that one of those may harm.
std::vector<Instruction*> LoopsNotToUnroll(IRContext& context);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_UNROLL_HAZARDS_H_
