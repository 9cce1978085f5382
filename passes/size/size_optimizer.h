// The schedule of the steps that make a module small while its functions stay.

#ifndef SPIRV_DIRECT_PASSES_SIZE_SIZE_OPTIMIZER_H_
#define SPIRV_DIRECT_PASSES_SIZE_SIZE_OPTIMIZER_H_

#include <unordered_set>

#include "passes/ir/call_graph.h"
#include "passes/scalar/function_optimizer.h"
#include "passes/size/inline_choice.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// Each method returns whether it changed anything.
class SizeOptimizer {
 public:
  SizeOptimizer(Workspace& workspace, FunctionOptimizer& functions)
      : workspace_(workspace),
        editor_(workspace.editor),
        module_(workspace.module()),
        functions_(functions),
        chooser_(module_) {}

  // Merges, inlines and optimizes functions, and shrinks their signatures, in
  // rounds. No function has unreachable code.
  bool Run();

 private:
  bool MergeAndInline();
  bool SweepUp();
  bool SweepDown();
  bool Optimize(Function& function);
  void MarkAllPending();

  Workspace& workspace_;
  Editor& editor_;
  const ModuleIndex& module_;
  FunctionOptimizer& functions_;
  CalleeChooser chooser_;
  // The functions that have changed since they were last optimized.
  std::unordered_set<Id> pending_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_SIZE_OPTIMIZER_H_
