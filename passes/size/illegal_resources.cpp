#include "passes/size/illegal_resources.h"

#include <algorithm>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/ir/access_path.h"

namespace spvdirect {
namespace {

using spv::Op;

// Whether a value of the type may be neither stored nor chosen.
bool IsRestricted(const ModuleIndex& module, Id type_id) {
  const Type& type = module.type(type_id);
  const spv::StorageClass storage = module.StorageOf(type_id);
  if (storage == spv::StorageClass::StorageBuffer)
    return !HasVariablePointers(*module.context());
  if (storage == spv::StorageClass::Workgroup)
    return !module.Has(spv::Capability::VariablePointers);
  // These are meant to live in variables.
  return type.holds_resource && type.opcode != Op::OpTypeVoid &&
         type.opcode != Op::OpTypeRayQueryKHR &&
         type.opcode != Op::OpTypeHitObjectNV;
}

bool IsResourceVariable(const ModuleIndex& module, Id pointer) {
  return module.PointsToOwnMemory(pointer) &&
         IsRestricted(module, module.Pointee(pointer));
}

bool IsResourceAggregate(const ModuleIndex& module, Id type) {
  return module.type(type).depth > 0 && IsRestricted(module, type);
}

bool IsIllegal(const ModuleIndex& module, Instruction* inst) {
  if (module.IsDebug(inst)) return false;
  const Id type = inst->type_id();
  switch (inst->opcode()) {
    case Op::OpPhi:
    case Op::OpSelect:
    case Op::OpFunction:
      return IsRestricted(module, type);
    case Op::OpLoad:
    case Op::OpStore:
    case Op::OpCopyMemory:
      if (IsResourceVariable(module, In(inst, 0))) return true;
      break;
    default:
      break;
  }
  bool is_illegal = IsResourceAggregate(module, type);
  if (inst->opcode() != Op::OpFunctionCall && inst->opcode() != Op::OpExtInst &&
      inst->opcode() != Op::OpImageTexelPointer)
    return is_illegal;
  ForEachIdOperand(inst, [&](uint32_t operand, Id id) {
    is_illegal |=
        module.OpcodeOf(id) == Op::OpSampledImage ||
        (module.PointsToOwnMemory(id) &&
         PointerUseOf(module, {inst, operand}) == PointerUse::kLocates);
  });
  return is_illegal;
}

}  // namespace

bool PassesResourcesIllegally(const ModuleIndex& module, Function& function) {
  return IsRestricted(module, function.type_id()) ||
         !function.WhileEachInst([&](const Instruction* inst) {
           if (inst->opcode() == Op::OpFunctionParameter) {
             return !IsResourceVariable(module, inst->result_id()) &&
                    !IsResourceAggregate(module, inst->type_id());
           }
           return module.IsDebug(inst) ||
                  inst->WhileEachInId([&](const Id* id) {
                    return !module.IsGlobalVariable(*id) ||
                           !IsResourceVariable(module, *id);
                  });
         });
}

bool HasIllegalResources(const ModuleIndex& module) {
  const std::vector<Function*> functions = module.Functions();
  return std::any_of(
      functions.begin(), functions.end(), [&](Function* function) {
        return !function->WhileEachInst(
            [&](Instruction* inst) { return !IsIllegal(module, inst); });
      });
}

}  // namespace spvdirect
