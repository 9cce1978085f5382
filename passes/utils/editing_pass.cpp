#include "passes/utils/editing_pass.h"

#include "passes/ir/block_editing.h"
#include "passes/ir/callback_pass.h"
#include "passes/ir/debug_info.h"
#include "passes/ir/debug_lines.h"
#include "passes/ir/layout_conversion.h"
#include "passes/ir/malformed_input.h"
#include "passes/ir/mesh_counts.h"
#include "passes/ir/negative_indices.h"
#include "passes/ir/verifier.h"

namespace spvdirect {

bool IsLogicalShader(IRContext& context) {
  const spvtools::opt::FeatureManager& features = *context.get_feature_mgr();
  return features.HasCapability(spv::Capability::Shader) &&
         !features.HasCapability(spv::Capability::Kernel) &&
         !features.HasCapability(spv::Capability::Addresses);
}

spvtools::opt::Pass::Status EditingPass::Process() {
  if (const auto fault = IsLogicalShader(*context())
                             ? FindMalformation(*context())
                             : std::nullopt) {
    Say(*context(), SPV_MSG_ERROR, "the module is damaged: " + *fault);
    return Status::Failure;
  }
  Editor editor(context());
  const bool changed = Edit(editor) || editor.declarations().has_declared();
  editor.Finish(changed);
  if (editor.error().empty())
    return EndLinesLegally(*context(), CallbackPass::Changed(changed));
  Say(*context(), SPV_MSG_ERROR, std::string(name()) + ": " + editor.error());
  return Status::Failure;
}

bool ShaderPass::Edit(Editor& editor) {
  if (!IsLogicalShader(*context())) return false;
  bool changed = false;
  for (Function* function : editor.module().Functions())
    changed |= PutPhisFirst(editor, *function);
  Workspace workspace(editor, assume_no_alias_);
  changed |= Transform(workspace);
  if (changed && !workspace.failed()) {
    LowerConversions(editor);
    LowerNegativeIndices(editor);
    HideOversizedMeshCounts(editor);
    workspace.RemoveDeadCode();
    MakeDebugValuesInlinable(editor);
    workspace.RemoveDeadCode();
    VerifyIfDebugging(editor.module(), name());
  }
  return changed;
}

}  // namespace spvdirect
