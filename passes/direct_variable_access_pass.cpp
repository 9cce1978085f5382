// --direct-variable-access. Afterwards the only pointer arguments that can be
// traced are whole Function and Private variables, and handles, and no resource
// is stored, returned or chosen.

#include "passes/pass_bodies.h"
#include "passes/pointers/pointers.h"
#include "passes/resources/descriptor_arrays.h"
#include "passes/resources/legalize.h"
#include "passes/utils/editing_pass.h"
#include "spirv-direct/passes.h"

namespace spvdirect {
namespace {

class DirectVariableAccessPass : public ShaderPass {
 public:
  const char* name() const override { return "direct-variable-access"; }

  bool Transform(Workspace& workspace) override {
    bool merged = false;
    for (Function* function : workspace.module().Functions()) {
      merged |= MergePointerIndices(workspace, *function);
    }
    if (merged) TrimVariablePointers(workspace);
    return LegalizeVariableAccess(workspace) || merged;
  }
};

}  // namespace

bool MakeVariableAccessDirect(Workspace& workspace) {
  const bool changed = SpecializePointerArguments(workspace, Arguments::kAll);
  CheckPointerArguments(workspace);
  if (changed) TrimVariablePointers(workspace);
  return changed;
}

bool LegalizeVariableAccess(Workspace& workspace) {
  bool changed = SpecializePointerArguments(workspace, Arguments::kAll);
  changed |= LegalizeResources(workspace);
  if (workspace.failed()) return changed;
  changed |= FlattenDescriptorArrays(workspace);
  CheckPointerArguments(workspace);
  if (changed) TrimVariablePointers(workspace);
  return changed;
}

spvtools::Optimizer::PassToken CreateDirectVariableAccessPass() {
  return {std::make_unique<DirectVariableAccessPass>()};
}

}  // namespace spvdirect
