// Gives a function one return, outside all of its constructs, so that it can be
// inlined.
//
// Where the rest of the function can nest under the other arm, that is all:
//
//   if (c) return a; rest; return b;   =>   if (c) r = a; else { rest; r = b; }
//   return r;
//
// Otherwise the body goes into a switch, and a return breaks out of that. From
// inside a loop or another switch it sets a flag, and breaks out of one after
// the other.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_SINGLE_RETURN_H_
#define SPIRV_DIRECT_PASSES_SCALAR_SINGLE_RETURN_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Returns false, and changes nothing, if that would take a phi of a resource.
// The function has no unreachable code.
bool MakeSingleReturn(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_SINGLE_RETURN_H_
