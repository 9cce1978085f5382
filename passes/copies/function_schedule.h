// Applies the rewrites of one function, in priority order, to a fixed point.

#ifndef SPIRV_DIRECT_PASSES_COPIES_FUNCTION_SCHEDULE_H_
#define SPIRV_DIRECT_PASSES_COPIES_FUNCTION_SCHEDULE_H_

#include <memory>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/copies/rewrites.h"

namespace spvdirect {

class FunctionSchedule {
 public:
  explicit FunctionSchedule(CopyWorkspace& workspace) : workspace_(workspace) {}

  struct Outcome {
    bool changed = false;
    // Calls whose arguments a clone could read in place.
    std::vector<CallPlan> calls;
    // The up-to-date analysis, which `calls` point into. May be null.
    std::unique_ptr<CopyAnalysis> analysis;
  };

  Outcome Run(Function& function);

  // A quick test, which spares most functions an analysis.
  bool MayHaveWork(Function& function) const;
  // A loop of `function` may have lost its last effect.
  void MayHaveEmptyLoops(Id function) {
    may_have_empty_loops_.insert(function);
  }

  // At first, a function that has `calls` skips the rewrites that split copies,
  // since a clone may remove them whole. This ends that, and returns false if
  // it had already ended.
  bool StopWaitingForClones() {
    return std::exchange(waits_for_clones_, false);
  }

 private:
  bool ApplyFirstRewrite(Outcome& outcome);

  CopyWorkspace& workspace_;
  bool waits_for_clones_ = true;
  std::unordered_set<Id> may_have_empty_loops_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_FUNCTION_SCHEDULE_H_
