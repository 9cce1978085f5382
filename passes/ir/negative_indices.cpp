#include "passes/ir/negative_indices.h"

#include <vector>

#include "passes/ir/access_path.h"

namespace spvdirect {

bool LowerNegativeIndices(Editor& editor) {
  const ModuleIndex& module = editor.module();
  std::vector<Use> indices;
  for (const Instruction& inst : module.context()->types_values()) {
    const Id id = inst.result_id();
    if (module.Integer(id).value_or(0) >= 0) continue;
    const bool is_signed = In(module.Def(inst.type_id()), 1) != 0;
    for (const Use& use : module.Uses(id)) {
      if (is_signed &&
          (IsAccessChain(use.user->opcode()) ||
           IsUntypedAccessChain(use.user->opcode())) &&
          module.StorageOf(use.user->result_id()) !=
              spv::StorageClass::PhysicalStorageBuffer) {
        indices.push_back(use);
      }
    }
  }
  Declarations& declarations = editor.declarations();
  for (const Use& use : indices) {
    const Id index = In(use.user, use.operand);
    const Id type = declarations.Unsigned(module.TypeOfValue(index).width);
    editor.SetOperand(
        use.user, use.operand,
        declarations.Integer(type, module.Integer(index).value_or(0)));
  }
  return !indices.empty();
}

}  // namespace spvdirect
