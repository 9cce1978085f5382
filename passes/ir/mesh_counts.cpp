#include "passes/ir/mesh_counts.h"

#include <algorithm>
#include <array>
#include <vector>

#include "passes/ir/builder.h"

namespace spvdirect {

bool HideOversizedMeshCounts(Editor& editor) {
  using spv::Op;
  const ModuleIndex& module = editor.module();
  if (!module.Has(spv::Capability::MeshShadingEXT)) return false;
  // By operand, and the lowest of all entry points.
  std::array<uint32_t, 2> limits = {UINT32_MAX, UINT32_MAX};
  for (const Instruction& inst :
       module.context()->module()->execution_modes()) {
    const auto mode = spv::ExecutionMode(In(&inst, 1));
    if (mode != spv::ExecutionMode::OutputVertices &&
        mode != spv::ExecutionMode::OutputPrimitivesEXT)
      continue;
    uint32_t& limit =
        limits[mode == spv::ExecutionMode::OutputVertices ? 0 : 1];
    limit = std::min(limit, In(&inst, 2));
  }
  std::vector<Use> counts;
  for (const Instruction& constant : module.context()->types_values()) {
    if (constant.opcode() != Op::OpConstant) continue;
    for (const Use& use : module.Uses(constant.result_id())) {
      if (use.user->opcode() == Op::OpSetMeshOutputsEXT &&
          In(&constant, 0) > limits[use.operand])
        counts.push_back(use);
    }
  }
  for (const Use& use : counts) {
    const Id count = In(use.user, use.operand);
    editor.SetOperand(
        use.user, use.operand,
        Builder(editor, use.user)
            .Emit(Op::OpCopyObject, module.TypeOf(count), {IdOperand(count)}));
  }
  return !counts.empty();
}

}  // namespace spvdirect
