// --inline-pointer-lets. Afterwards each use of a pointer that can be traced
// has one access chain, straight from its root.

#include "passes/pass_bodies.h"
#include "passes/pointers/pointers.h"
#include "passes/utils/editing_pass.h"
#include "spirv-direct/passes.h"

namespace spvdirect {
namespace {

class InlinePointerLetsPass : public ShaderPass {
 public:
  const char* name() const override { return "inline-pointer-lets"; }
  bool Transform(Workspace& workspace) override {
    return InlinePointerLets(workspace);
  }
};

}  // namespace

bool InlinePointerLets(Workspace& workspace) {
  bool changed = false;
  for (Function* function : workspace.module().Functions()) {
    changed |= MergePointerIndices(workspace, *function) ||
               workspace.Flatten(*function);
  }
  workspace.RemoveDeadCode();
  if (changed) TrimVariablePointers(workspace);
  return changed;
}

spvtools::Optimizer::PassToken CreateInlinePointerLetsPass() {
  return {std::make_unique<InlinePointerLetsPass>()};
}

}  // namespace spvdirect
