// Turns a short if into selects.
//
//   if (c) x = a + 1; else x = b;   =>   x = c ? a + 1 : b;

#ifndef SPIRV_DIRECT_PASSES_SCALAR_IF_CONVERSION_H_
#define SPIRV_DIRECT_PASSES_SCALAR_IF_CONVERSION_H_

#include "passes/ir/editor.h"

namespace spvdirect {

inline bool HasOneEntry(const Block& block) {
  return block.predecessors.size() == 1 && block.dead_predecessors.empty();
}

// Also bypasses the empty arm of an if that stays. Returns whether it changed
// anything. `flow` is then out of date.
bool ConvertIfs(Editor& editor, Function& function, const ControlFlow& flow);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_IF_CONVERSION_H_
