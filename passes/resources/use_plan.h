// Decides which branches each use of an encoded resource needs, and whether it
// is right to put the use in them.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_USE_PLAN_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_USE_PLAN_H_

#include <optional>
#include <vector>

#include "passes/resources/encoding.h"

namespace spvdirect {

struct ResourceArm {
  Place target;
  bool non_uniform = false;
};

// What one operand may be. No arm means that it was never set.
struct ResourceChoice {
  Id cast;  // A key of EncodedResources.
  std::vector<ResourceArm> arms;
};

struct UsePlan {
  BasicBlock* block;
  Instruction* user;
  std::vector<ResourceChoice> choices;
  // Neighbouring invocations may take different arms, so this sample must take
  // its derivatives before them.
  bool needs_gradients = false;
};

// In the order of the code. Reports an error if a use cannot be rebuilt.
std::vector<UsePlan> PlanResourceUses(Editor& editor,
                                      const EncodedResources& encoded);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_USE_PLAN_H_
