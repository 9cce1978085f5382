#include "passes/utils/editing_pass.h"

#include "passes/ir/debug_info.h"
#include "passes/ir/debug_lines.h"
#include "passes/ir/malformed_input.h"
#include "passes/utils/callback_pass.h"
#include "passes/utils/conversions.h"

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
  if (const auto malformation = FindMalformation(*context())) {
    Say(*context(), SPV_MSG_ERROR, "the module is damaged: " + *malformation);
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
