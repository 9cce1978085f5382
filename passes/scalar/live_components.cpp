#include "passes/scalar/live_components.h"

#include <algorithm>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/decorations.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr uint32_t kTrackedComponents = 64;

bool IsTracked(const Type& type) {
  return type.length != 0 && type.length < kTrackedComponents &&
         !type.holds_resource && !type.holds_storage_only;
}

Components Bit(uint32_t index) {
  return index < kTrackedComponents ? Components{1} << index : 0;
}

Components NeededByShuffle(const ModuleIndex& module,
                           const Instruction* shuffle, uint32_t operand,
                           Components live) {
  const uint32_t offset =
      operand == 0 ? 0 : module.TypeOfValue(In(shuffle, 0)).length;
  const uint32_t length = module.TypeOfValue(In(shuffle, operand)).length;
  Components needed = 0;
  for (uint32_t i = 2; i < shuffle->NumInOperands(); ++i) {
    if ((live & Bit(i - 2)) && In(shuffle, i) - offset < length)
      needed |= Bit(In(shuffle, i) - offset);
  }
  return needed;
}

Components NeededByConstruct(const ModuleIndex& module,
                             const Instruction* construct, uint32_t operand,
                             Components live) {
  // Otherwise it is some kind of vector, made of shorter ones.
  if (construct->NumInOperands() == module.type(construct->type_id()).length)
    return live & Bit(operand) ? kAllComponents : 0;
  const auto width = [&](uint32_t i) {
    return std::max(module.TypeOfValue(In(construct, i)).length, 1U);
  };
  if (!module.type(construct->type_id()).is_vector()) return kAllComponents;
  for (uint32_t i = 0; i < operand; ++i) live >>= width(i);
  live &= Bit(width(operand)) - 1;
  return width(operand) == 1 && live ? kAllComponents : live;
}

// Each component of the result depends only on that of each vector operand.
bool WorksByComponent(const ModuleIndex& module, const Instruction* inst) {
  const Op opcode = inst->opcode();
  const bool by_component =
      (opcode >= Op::OpConvertFToU && opcode <= Op::OpFConvert) ||
      (opcode >= Op::OpSNegate && opcode <= Op::OpVectorTimesScalar) ||
      (opcode >= Op::OpLogicalEqual && opcode <= Op::OpNot);
  // An undefined divisor may be 0, also where the quotient is not used, and an
  // undefined term may break a promise such as NoSignedWrap.
  return by_component &&
         !Refuses(
             Check::kTrappingComponent,
             MayTrap(opcode) || HasDecorationWithRole(module, inst->result_id(),
                                                      DecorationRole::kFact));
}

}  // namespace

Components NeededOf(const ModuleIndex& module, const Instruction* inst,
                    uint32_t operand, Components live) {
  const Op opcode = inst->opcode();
  const Type& from = module.TypeOfValue(In(inst, operand));
  if (opcode == Op::OpCompositeExtract)
    return IsTracked(from) ? Bit(In(inst, 1)) : kAllComponents;
  const Type& type = module.type(inst->type_id());
  if (!IsTracked(type)) return kAllComponents;
  switch (opcode) {
    case Op::OpCompositeInsert:
      if (operand == 0) return live & Bit(In(inst, 2)) ? kAllComponents : 0;
      return inst->NumInOperands() == 3
                 ? live & ~Bit(In(inst, 2)) & (Bit(type.length) - 1)
                 : live;
    case Op::OpVectorShuffle:
      return IsTracked(module.TypeOfValue(In(inst, 0))) && IsTracked(from)
                 ? NeededByShuffle(module, inst, operand, live)
                 : kAllComponents;
    case Op::OpCompositeConstruct:
      return NeededByConstruct(module, inst, operand, live);
    case Op::OpPhi:
    case Op::OpCopyObject:
      return live;
    default:
      return type.is_vector() && from.is_vector() &&
                     WorksByComponent(module, inst)
                 ? live
                 : kAllComponents;
  }
}

}  // namespace spvdirect
