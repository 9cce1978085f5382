// Takes out of a function's signature what its calls do not need.
//
// Each rewrite needs CanChangeSignature, and returns whether it changed
// anything.

#ifndef SPIRV_DIRECT_PASSES_SIZE_SIGNATURES_H_
#define SPIRV_DIRECT_PASSES_SIZE_SIGNATURES_H_

#include "passes/ir/call_graph.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Whether all the calls of `function` are known, and are in other functions.
bool CanChangeSignature(const ModuleIndex& module, const CallGraph& graph,
                        Function& function);

// A parameter that gets the same constant or global variable at every call is
// replaced with that, and so becomes unused.
//
//   f(x, n) { x * n }  f(a, 3)  f(b, 3)   =>   f(x, n) { x * 3 }
bool PropagateArguments(Editor& editor, Function& function);

//   f(x, n) { x * 3 }  f(a, 3)   =>   f(x) { x * 3 }  f(a)
bool DropUnusedParameters(Editor& editor, Function& function);

//   int f() { s = 1; return s + t; }  f();   =>   void f() { s = 1; }  f();
bool DropUnusedResult(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_SIGNATURES_H_
