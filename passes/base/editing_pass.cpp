#include "passes/base/editing_pass.h"

#include "passes/base/callback_pass.h"
#include "passes/rewrite/conversions.h"
#include "passes/rewrite/debug_info.h"

namespace spvdirect {

bool IsLogicalShader(IRContext& context) {
  const spvtools::opt::FeatureManager& features = *context.get_feature_mgr();
  return features.HasCapability(spv::Capability::Shader) &&
         !features.HasCapability(spv::Capability::Kernel) &&
         !features.HasCapability(spv::Capability::Addresses);
}

Id FindFunctionLackingParameters(IRContext& context) {
  std::unordered_map<Id, size_t> counts;
  for (const Instruction& type : context.types_values()) {
    if (type.opcode() == spv::Op::OpTypeFunction)
      counts[type.result_id()] = type.NumInOperands() - 1;
  }
  for (Function& function : *context.module()) {
    if (Parameters(function).size() < counts[In(&function.DefInst(), 1)])
      return function.result_id();
  }
  return 0;
}

spvtools::opt::Pass::Status EditingPass::Process() {
  if (!IsLogicalShader(*context())) return Status::SuccessWithoutChange;
  if (const Id function = FindFunctionLackingParameters(*context())) {
    Say(*context(), SPV_MSG_ERROR,
        "the module is damaged: function %" + std::to_string(function) +
            " has fewer parameters than its type");
    return Status::Failure;
  }
  Workspace workspace(context(), assume_no_alias_);
  const bool changed = Edit(workspace);
  if (changed && workspace.error.empty()) {
    LowerConversions(workspace.editor);
    workspace.RemoveDeadCode();
    MakeDebugValuesInlinable(workspace.editor);
    workspace.RemoveDeadCode();
  }
  if (!workspace.editor.Finish(changed)) {
    workspace.Fail(
        "ran out of ids; try --compact-ids first, or raise --max-id-bound");
  }
  if (workspace.error.empty()) {
    return changed ? Status::SuccessWithChange : Status::SuccessWithoutChange;
  }
  Say(*context(), SPV_MSG_ERROR, std::string(name()) + ": " + workspace.error);
  return Status::Failure;
}

}  // namespace spvdirect
