// --propagate-array-copies. Afterwards no array is copied whose reads could as
// well go to its source, or whose writes to its destination.

#include "passes/copies/schedule.h"
#include "passes/pass_bodies.h"
#include "passes/remarks/remark_passes.h"
#include "passes/utils/conversions.h"
#include "passes/utils/editing_pass.h"
#include "spirv-direct/passes.h"

namespace spvdirect {
namespace {

class PropagateArrayCopiesPass : public EditingPass {
 public:
  explicit PropagateArrayCopiesPass(bool assume_no_alias)
      : EditingPass(assume_no_alias) {}
  const char* name() const override { return "propagate-array-copies"; }
  bool Edit(Workspace& workspace) override {
    return PropagateArrayCopies(workspace);
  }
};

}  // namespace

bool PropagateArrayCopies(Workspace& workspace) {
  const std::vector<Id> loads = SplitMemoryCopies(workspace.editor);
  workspace.facts.first_split_load = loads.empty() ? UINT32_MAX : loads.front();
  const bool changed = RemoveCopies(workspace);
  JoinMemoryCopies(workspace.editor, loads);
  return changed;
}

spvtools::Optimizer::PassToken CreatePropagateArrayCopiesPass(
    const Options& options) {
  return WithRemarks(
      std::make_unique<PropagateArrayCopiesPass>(options.assume_no_alias),
      options);
}

}  // namespace spvdirect
