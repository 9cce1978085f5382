#include "passes/base/editing_pass.h"

#include "passes/analysis/damage.h"
#include "passes/base/callback_pass.h"
#include "passes/rewrite/conversions.h"
#include "passes/rewrite/debug_info.h"
#include "passes/rewrite/debug_lines.h"

namespace spvdirect {

bool IsLogicalShader(IRContext& context) {
  const spvtools::opt::FeatureManager& features = *context.get_feature_mgr();
  return features.HasCapability(spv::Capability::Shader) &&
         !features.HasCapability(spv::Capability::Kernel) &&
         !features.HasCapability(spv::Capability::Addresses);
}

spvtools::opt::Pass::Status EditingPass::Process() {
  if (!IsLogicalShader(*context())) {
    return EndLinesLegally(*context(), Status::SuccessWithoutChange);
  }
  if (const auto damage = FindDamage(*context())) {
    Say(*context(), SPV_MSG_ERROR, "the module is damaged: " + *damage);
    return Status::Failure;
  }
  Workspace workspace(context(), assume_no_alias_);
  const bool changed = Edit(workspace);
  if (changed && workspace.error.empty()) {
    LowerConversions(workspace.editor);
    LowerNegativeIndices(workspace.editor);
    workspace.RemoveDeadCode();
    MakeDebugValuesInlinable(workspace.editor);
    workspace.RemoveDeadCode();
  }
  if (!workspace.editor.Finish(changed)) {
    workspace.Fail(
        "ran out of ids; try --compact-ids first, or raise --max-id-bound");
  }
  if (const auto limit =
          changed ? FindExceededLimit(workspace.module()) : std::nullopt) {
    workspace.Fail(*limit);
  }
  if (workspace.error.empty()) {
    return EndLinesLegally(*context(), CallbackPass::Changed(changed));
  }
  Say(*context(), SPV_MSG_ERROR, std::string(name()) + ": " + workspace.error);
  return Status::Failure;
}

}  // namespace spvdirect
