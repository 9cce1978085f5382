#include "passes/resources/image_offsets.h"

#include <optional>
#include <utility>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/ir/callback_pass.h"
#include "passes/resources/errors.h"
#include "passes/resources/resource_path.h"
#include "source/spirv_target_env.h"

namespace spvdirect {
namespace {

using spv::Op;
using ImageMask = spv::ImageOperandsMask;

struct ImageOffset {
  Instruction* inst;
  uint32_t mask_operand;
  bool is_constant;
};

bool IsGather(Op opcode) {
  return opcode == Op::OpImageGather || opcode == Op::OpImageDrefGather ||
         opcode == Op::OpImageSparseGather ||
         opcode == Op::OpImageSparseDrefGather;
}

std::optional<ImageOffset> IllegalOffsetOf(const ModuleIndex& module,
                                           Instruction* inst) {
  // The image and the coordinate come first, and at most one operand more.
  for (uint32_t at = 2; at < 4 && at < inst->NumInOperands(); ++at) {
    const spv_operand_type_t type = inst->GetInOperand(at).type;
    if (type != SPV_OPERAND_TYPE_IMAGE &&
        type != SPV_OPERAND_TYPE_OPTIONAL_IMAGE)
      continue;
    const auto has = [&](ImageMask bit) {
      return (In(inst, at) & uint32_t(bit)) != 0;
    };
    const bool claims_constant =
        has(ImageMask::ConstOffset) || has(ImageMask::ConstOffsets);
    if (!claims_constant &&
        (!has(ImageMask::Offset) || IsGather(inst->opcode())))
      break;
    const bool is_constant = module.IsConstant(
        In(inst, at + 1 + has(ImageMask::Bias) + has(ImageMask::Lod) +
                     2 * has(ImageMask::Grad)));
    if (!claims_constant || !is_constant)
      return ImageOffset{inst, at, is_constant};
  }
  return std::nullopt;
}

std::vector<ImageOffset> FindIllegalOffsets(const ModuleIndex& module) {
  std::vector<ImageOffset> offsets;
  for (Function* function : module.Functions()) {
    function->ForEachInst([&](Instruction* inst) {
      if (const auto offset = IllegalOffsetOf(module, inst))
        offsets.push_back(*offset);
    });
  }
  return offsets;
}

// The variable or the parameter that `inst` takes its image from.
Id ImageOf(const ModuleIndex& module, const Instruction* inst) {
  Id image = In(inst, 0);
  while (WrapsResources(module.Def(image))) image = In(module.Def(image), 0);
  return TraceResource(module, image).base;
}

}  // namespace

bool HasUnfoldedOffsets(const ModuleIndex& module) {
  for (const ImageOffset& offset : FindIllegalOffsets(module)) {
    if (!offset.is_constant) return true;
  }
  return false;
}

bool LegalizeImageOffsets(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool changed = false;
  for (const auto& [inst, at, is_constant] : FindIllegalOffsets(module)) {
    if (is_constant) {
      Operands operands = InOperands(inst);
      operands[at].words[0] ^=
          uint32_t(ImageMask::Offset) | uint32_t(ImageMask::ConstOffset);
      editor.SetOperands(inst, std::move(operands));
      changed = true;
    } else if (inst->HasResultId() && !module.HasUses(inst->result_id()) &&
               BehaviorOf(module, inst) <= Behavior::kReadsImage) {
      editor.Kill(inst);
      changed = true;
    }
  }
  return changed;
}

void CheckImageOffsets(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool may_warn = spvIsVulkanEnv(editor.context()->GetTargetEnv());
  for (const ImageOffset& offset : FindIllegalOffsets(module)) {
    const bool claims_constant = (In(offset.inst, offset.mask_operand) &
                                  uint32_t(ImageMask::Offset)) == 0;
    if (!claims_constant && !std::exchange(may_warn, false)) continue;
    Obstacle obstacle{offset.inst,
                      {ImageOf(module, offset.inst)},
                      "its offset is not a constant"};
    if (claims_constant) return Report(editor, obstacle);
    // A pass cannot tell whether the device has that feature.
    obstacle.reason += ", which needs the maintenance8 feature";
    Say(*editor.context(), SPV_MSG_WARNING, DescribeObstacle(module, obstacle));
  }
}

}  // namespace spvdirect
