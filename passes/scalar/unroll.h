// Unrolls the loops that ask for it, where the number of iterations is known.
//
// The copies stand in a switch, which a break leaves. In each, the loop's test
// is a plain branch: on to the next copy, or in the last one, out.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_UNROLL_H_
#define SPIRV_DIRECT_PASSES_SCALAR_UNROLL_H_

#include <cstddef>

#include "passes/ir/editor.h"

namespace spvdirect {

// How many instructions unrolling may add to one function.
constexpr size_t kUnrollBudget = 1 << 17;

// Unrolls the outermost loops that it can, and takes what that adds from
// `budget`. An inner loop's bound may become known by that. The function has no
// unreachable code. Returns whether there was one.
bool UnrollLoops(Editor& editor, Function& function, size_t& budget);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_UNROLL_H_
