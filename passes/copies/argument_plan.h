// Decides whether a callee should read an array argument from its source.

#ifndef SPIRV_DIRECT_PASSES_COPIES_ARGUMENT_PLAN_H_
#define SPIRV_DIRECT_PASSES_COPIES_ARGUMENT_PLAN_H_

#include <set>

#include "passes/copies/copy_analysis.h"
#include "passes/origins/origin_analysis.h"

namespace spvdirect {

struct ArgumentPlan {
  const Origin* origin = nullptr;  // Null if the argument stays.
  Refusal refusal;
  // The origin is another local, which can be the argument with no clone.
  bool same_callee = false;
  std::set<uint32_t> uniform_parameters;
  uint64_t bytes_saved = 0;
};

// `argument` is a value that holds an array, or a pointer to a candidate.
ArgumentPlan PlanArgument(CopyAnalysis& analysis, OriginAnalysis& origins,
                          const Use& argument);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_ARGUMENT_PLAN_H_
