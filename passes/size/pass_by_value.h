// Front ends pass every argument as a pointer to a temporary, which takes a
// variable and a store at each call, and keeps both sides out of SSA form. This
// passes the value instead, and returns it if the caller may read what the
// callee wrote.
//
//   f(int* a, int* b) { *b += *a; }        f(int a, int b) { return b + a; }
//   f(&x, &y);                        =>   y = f(x, y);
//
// Several results are returned as one struct.

#ifndef SPIRV_DIRECT_PASSES_SIZE_PASS_BY_VALUE_H_
#define SPIRV_DIRECT_PASSES_SIZE_PASS_BY_VALUE_H_

#include "passes/analysis/aliasing.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Leaves a local in the callee for each parameter, and loads and stores in the
// callers, for promotion to remove. Needs CanChangeSignature, and `aliasing`
// with its parameters analyzed. Returns whether it changed anything.
bool PassByValue(Editor& editor, Aliasing& aliasing, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_PASS_BY_VALUE_H_
