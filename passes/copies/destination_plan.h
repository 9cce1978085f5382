// Decides whether a value that is built in a local and then copied can be built
// directly in the copy's destination, as in LLVM's call slot optimization.

#ifndef SPIRV_DIRECT_PASSES_COPIES_DESTINATION_PLAN_H_
#define SPIRV_DIRECT_PASSES_COPIES_DESTINATION_PLAN_H_

#include <optional>
#include <vector>

#include "passes/copies/copy_analysis.h"

namespace spvdirect {

struct DestinationPlan {
  const Web* web;
  std::vector<Instruction*> copy;  // The stores that are no longer needed.
  AccessPath destination;
  const Origin* pointer;  // The destination's address, computable at `start`.
  Instruction* start;
  bool needs_clones = false;
};

std::optional<DestinationPlan> PlanDestination(CopyAnalysis& analysis,
                                               const Web& web);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_DESTINATION_PLAN_H_
