// Drops the variable pointers capabilities once nothing needs them.

#include <algorithm>

#include "passes/pointers/pointers.h"

namespace spvdirect {
namespace {

using spv::Op;
using spv::StorageClass;

bool NeedsVariablePointers(const ModuleIndex& module, const Instruction* inst) {
  const Id id = inst->result_id();
  switch (inst->opcode()) {
    case Op::OpPtrEqual:
    case Op::OpPtrNotEqual:
    case Op::OpPtrDiff:
    case Op::OpTypeUntypedPointerKHR:
      return true;
    case Op::OpVariable: {
      // It may hold a logical pointer.
      Id held = module.Pointee(id);
      while (module.type(held).is_array()) held = module.PartType(held, 0);
      return module.type(held).holds_handle &&
             (module.type(held).is_pointer() || module.type(held).is_struct());
    }
    case Op::OpFunction:
      return module.type(inst->type_id()).is_pointer() &&
             module.type(inst->type_id()).holds_handle;
    case Op::OpFunctionParameter:
      return module.StorageOf(id) == StorageClass::StorageBuffer;
    case Op::OpFunctionCall:
      return !inst->WhileEachInId([&](const Id* argument) {
        return module.StorageOf(*argument) != StorageClass::Workgroup ||
               module.IsDeclaration(*argument);
      });
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpCopyObject:
    case Op::OpImageTexelPointer:
      return false;
    default:
      return id != 0 && module.IsLogicalPointer(id);
  }
}

}  // namespace

void TrimVariablePointers(Workspace& workspace) {
  const ModuleIndex& module = workspace.module();
  IRContext& context = *module.context();
  if (!HasVariablePointers(context)) return;
  const auto is_plain = [&](const Instruction* inst) {
    return !NeedsVariablePointers(module, inst);
  };
  for (const Instruction& inst : context.types_values()) {
    if (!is_plain(&inst)) return;
  }
  for (const Function* function : module.Functions()) {
    if (!function->WhileEachInst(is_plain)) return;
  }
  const bool implied_shader = std::none_of(
      context.capabilities().begin(), context.capabilities().end(),
      [](const Instruction& inst) {
        return spv::Capability(In(&inst, 0)) == spv::Capability::Shader;
      });
  if (implied_shader) return;
  workspace.editor.RemoveCapability(spv::Capability::VariablePointers);
  workspace.editor.RemoveCapability(
      spv::Capability::VariablePointersStorageBuffer);
  // Before 1.3 the extension also brings the StorageBuffer class.
  if (module.VersionAtLeast(1, 3) ||
      context.get_feature_mgr()->HasExtension(
          spvtools::kSPV_KHR_storage_buffer_storage_class)) {
    workspace.editor.RemoveExtension(spvtools::kSPV_KHR_variable_pointers);
  }
}

}  // namespace spvdirect
