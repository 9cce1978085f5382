// --propagate-array-copies. Afterwards no array is copied whose reads could as
// well go to its source, or whose writes to its destination.

#include "passes/copies/memory_copies.h"
#include "passes/copies/schedule.h"
#include "passes/pass_bodies.h"
#include "passes/remarks/remark_passes.h"
#include "passes/utils/editing_pass.h"
#include "spirv-direct/passes.h"

namespace spvdirect {
namespace {

class PropagateArrayCopiesPass : public ShaderPass {
 public:
  explicit PropagateArrayCopiesPass(bool assume_no_alias)
      : ShaderPass(assume_no_alias) {}
  const char* name() const override { return "propagate-array-copies"; }
  bool Transform(Workspace& workspace) override {
    return PropagateArrayCopies(workspace);
  }
};

}  // namespace

bool PropagateArrayCopies(Workspace& workspace) {
  const std::vector<Id> loads = SplitMemoryCopies(workspace.editor);
  CopyFacts facts(workspace.facts);
  if (!loads.empty()) facts.first_split_load = loads.front();
  const bool changed = RemoveCopies(workspace, facts);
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
