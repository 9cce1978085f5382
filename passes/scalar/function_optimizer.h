// Runs the scalar passes on a module, each where another may have left it work.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_FUNCTION_OPTIMIZER_H_
#define SPIRV_DIRECT_PASSES_SCALAR_FUNCTION_OPTIMIZER_H_

#include <optional>
#include <unordered_set>

#include "passes/scalar/dead_instructions.h"
#include "passes/scalar/own_variables.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// Each method returns whether it changed anything.
class FunctionOptimizer {
 public:
  explicit FunctionOptimizer(Workspace& workspace)
      : workspace_(workspace), editor_(workspace.editor) {}

  // All the others expect this to have run.
  bool RemoveUnreachableCode(Function& function);

  bool NestJumps(Function& function);
  bool LowerSwitches(Function& function);
  bool Promote(Function& function);
  bool Simplify(Function& function);
  bool TidyBlocks(Function& function);
  bool Unroll(Function& function);
  bool DeleteDeadCode(Function& function, UndefinedStores undefined_stores =
                                              UndefinedStores::kDelete);
  bool LocalizeResources(Function& function);

  // With `optimize_callees`, a callee is optimized before it is copied many
  // times. For `may_store_resources`, see InlineCalls.
  bool Inline(bool optimize_callees, bool may_store_resources = false);
  // Promotes, simplifies and unrolls, and deletes what that leaves unused.
  bool Optimize(Function& function);
  // The last step for a function that was optimized.
  bool Finish(Function& function);

  bool PromoteAndSimplify(Function& function);
  // Deletes dead code, and tidies the blocks.
  bool CleanUp(Function& function);
  // To be called when a function has gained or lost the use of a global.
  void ForgetGlobalUses() { own_.reset(); }

 private:
  const OwnVariables& own();
  bool Verified(bool changed, Function& function, const char* step);

  Workspace& workspace_;
  Editor& editor_;
  std::optional<OwnVariables> own_;
  std::unordered_set<Id>
      reshaped_;  // The functions whose blocks CleanUp has changed.
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_FUNCTION_OPTIMIZER_H_
