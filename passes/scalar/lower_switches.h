// Turns a switch into a chain of ifs.
//
//   switch (x) { case 1: case 2: a; break; default: b; }
//     =>   if (x == 1 || x == 2) a; else b;
//
// A driver without jump tables tests one case after the other too, and the
// default last. Mesa does not see that one of those tests must succeed, so it
// keeps a path through no case. On that path a phi at the merge block keeps its
// value from the last iteration of each loop around it, and takes a register
// throughout those loops.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_LOWER_SWITCHES_H_
#define SPIRV_DIRECT_PASSES_SCALAR_LOWER_SWITCHES_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Leaves a switch that falls through, or that has a break inside an inner
// construct. The function has no unreachable code. Returns whether it changed
// anything.
bool LowerSwitches(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_LOWER_SWITCHES_H_
