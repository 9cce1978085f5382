// The error for what cannot be made legal.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_ERRORS_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_ERRORS_H_

#include <string>
#include <vector>

#include "passes/ir/editor.h"

namespace spvdirect {

struct Obstacle {
  const Instruction* at;
  // The variable that the user has to look at, and then what it may stand for.
  std::vector<Id> subjects;
  std::string reason;
};

// cannot legalize 'chosen' ('day' or 'night') in function 'shade' at
// sky.hlsl:12: REASON
std::string DescribeObstacle(const ModuleIndex& module,
                             const Obstacle& obstacle);
// Makes the pass fail with that message.
void Report(Editor& editor, const Obstacle& obstacle);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_ERRORS_H_
