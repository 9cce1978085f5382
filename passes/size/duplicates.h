// Keeps one of each set of identical functions, types and constants.
//
// Each returns whether it changed anything.

#ifndef SPIRV_DIRECT_PASSES_SIZE_DUPLICATES_H_
#define SPIRV_DIRECT_PASSES_SIZE_DUPLICATES_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Two functions are identical if they differ only in their own ids, names and
// debug information.
//
//   f(x) { x * x }  g(y) { y * y }        f(x) { x * x }
//   f(a) + g(b)                      =>   f(a) + f(b)
bool MergeFunctions(Editor& editor);

// Also the expressions on specialization constants, which glslang repeats at
// each use. A struct that the host sees stays, since reflection reports its
// names. This changes the ids of types, so it runs before any analysis.
bool MergeDeclarations(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_DUPLICATES_H_
