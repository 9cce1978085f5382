// Removes the Private variables that carry nothing from one function to
// another. Promotion cannot, since it looks at one function at a time.
//
//   float gain, unused;
//   f(x) { return x * gain; }                   f(x) { return x * 2.0; }
//   main() { gain = 2.0; unused = g(); }   =>   main() { g(); }

#ifndef SPIRV_DIRECT_PASSES_SIZE_PRIVATE_VARIABLES_H_
#define SPIRV_DIRECT_PASSES_SIZE_PRIVATE_VARIABLES_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Replaces the loads of a variable that only ever holds one constant, and
// deletes the stores to one that is never read. Returns whether it changed
// anything.
bool FoldPrivateVariables(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_PRIVATE_VARIABLES_H_
