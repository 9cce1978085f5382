// An invocation must begin and end its interlock once each, in that order. For
// rasterizer-ordered views, HLSL front ends put a pair around every access.
//
//   begin; a; end; if (c) { begin; b; end; }   =>   begin; a; if (c) b; end;

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_INTERLOCK_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_INTERLOCK_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Leaves one critical section, which covers all the old ones, and starts and
// ends outside all branches and loops. Returns whether any was misplaced.
bool PlaceInterlocks(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_INTERLOCK_H_
