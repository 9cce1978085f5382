#include "passes/scalar/driver_costs.h"

#include <algorithm>

#include "spirv/unified1/GLSL.std.450.h"

namespace spvdirect {
namespace {

using spv::Op;

// Of a division or a function, which take several operations or a slower unit.
constexpr size_t kSlowOperation = 4;

constexpr size_t kIntegerDivision = 16;

bool IsIntegerDivision(Op opcode) {
  return opcode == Op::OpUDiv || opcode == Op::OpSDiv || opcode == Op::OpUMod ||
         opcode == Op::OpSRem || opcode == Op::OpSMod;
}

bool IsSlow(const ModuleIndex& module, const Instruction* inst) {
  switch (inst->opcode()) {
    case Op::OpFDiv:
    case Op::OpFMod:
    case Op::OpFRem:
    case Op::OpMatrixTimesVector:
    case Op::OpVectorTimesMatrix:
    case Op::OpMatrixTimesMatrix:
      return true;
    case Op::OpExtInst: {
      const uint32_t function = In(inst, 1);
      return In(inst, 0) != module.glsl_set() ||
             (function > GLSLstd450Degrees && function < GLSLstd450FMin) ||
             (function > GLSLstd450Step && function < GLSLstd450NMin &&
              function != GLSLstd450Fma);
    }
    default:
      return false;
  }
}

}  // namespace

size_t WorkOf(const ModuleIndex& module, const Instruction* inst) {
  switch (inst->opcode()) {
    case Op::OpAccessChain:
    case Op::OpBitcast:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert:
    case Op::OpCopyObject:
    case Op::OpVectorShuffle:
      return 0;
    default:
      break;
  }
  uint32_t lanes = module.type(inst->type_id()).length;
  ForEachIdOperand(inst, [&](uint32_t, Id operand) {
    lanes = std::max(lanes, module.TypeOfValue(operand).length);
  });
  const size_t each = IsIntegerDivision(inst->opcode()) ? kIntegerDivision
                      : IsSlow(module, inst)            ? kSlowOperation
                                                        : 1;
  return std::max(lanes, 1U) * each;
}

size_t RegistersOf(const ModuleIndex& module, Id value) {
  if (module.IsConstant(value) || module.IsUndefined(value) ||
      module.IsLogicalPointer(value))
    return 0;
  return (module.TypeOfValue(value).bytes + 3) / 4;
}

}  // namespace spvdirect
