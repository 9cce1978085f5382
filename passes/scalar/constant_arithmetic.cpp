#include "passes/scalar/constant_arithmetic.h"

#include <algorithm>
#include <cmath>

#include "passes/analysis/statistics.h"
#include "passes/scalar/float_arithmetic.h"
#include "passes/scalar/integer_arithmetic.h"

namespace spvdirect {
namespace {

using spv::Op;
using Bits = std::optional<uint64_t>;

constexpr size_t kMaxOperands = 4;

// One instruction with the values of its operands.
struct Operation {
  Op opcode;
  GLSLstd450 function;  // Of an OpExtInst.
  NumberType from;      // Of the first operand.
  NumberType to;
  const std::vector<Lanes>& operands;

  // A scalar operand serves every component.
  uint64_t At(size_t operand, size_t lane) const {
    if (operand >= operands.size()) return 0;
    return operands[operand][operands[operand].size() == 1 ? 0 : lane];
  }
  double FloatAt(size_t operand, size_t lane) const {
    return DecodeFloat(At(operand, lane), from.width);
  }
};

Bits Encode(double value, uint32_t width) {
  const double rounded = RoundFloat(value, width);
  return std::isnan(rounded) ? Bits() : EncodeFloat(rounded, width);
}

Bits ConvertToFloat(const Operation& it, uint64_t bits) {
  // A longer one would be rounded twice.
  constexpr double kMaxExact = uint64_t{1} << 53;
  const double value = it.opcode == Op::OpConvertSToF
                           ? static_cast<double>(it.from.Signed(bits))
                           : static_cast<double>(bits);
  return std::fabs(value) < kMaxExact ? Encode(value, it.to.width) : Bits();
}

Bits ConvertToInteger(const Operation& it, double value) {
  const bool is_signed = it.opcode == Op::OpConvertFToS;
  const double end = std::ldexp(1.0, static_cast<int>(it.to.width) - is_signed);
  value = std::trunc(value);
  if (value >= end || value < (is_signed ? -end : 0)) return {};
  return is_signed ? static_cast<uint64_t>(static_cast<int64_t>(value))
                   : static_cast<uint64_t>(value);
}

double Dot(const Operation& it, size_t other) {
  double sum = 0;
  for (size_t i = 0; i < it.from.lanes; ++i) {
    const double product = RoundFloat(
        EvaluateFloat(Op::OpFMul, it.FloatAt(0, i), it.FloatAt(other, i)),
        it.from.width);
    sum = i == 0 ? product : RoundFloat(sum + product, it.from.width);
  }
  return sum;
}

Bits EvaluateFloatLane(const Operation& it, size_t lane) {
  if (it.opcode == Op::OpDot) return Encode(Dot(it, 1), it.to.width);
  const double a = it.FloatAt(0, lane);
  const double b = it.FloatAt(1, lane);
  const double c = it.FloatAt(2, lane);
  if (std::isnan(a) || std::isnan(b) || std::isnan(c)) return {};
  if (it.opcode == Op::OpConvertFToS || it.opcode == Op::OpConvertFToU)
    return ConvertToInteger(it, a);
  if (it.to.kind == NumberType::kBool) {
    const std::optional<bool> holds = CompareFloats(it.opcode, a, b);
    return holds ? Bits(*holds) : Bits();
  }
  if (it.to.kind != NumberType::kFloat) return {};
  if (it.function == GLSLstd450Length)
    return Encode(std::sqrt(Dot(it, 0)), it.to.width);
  if (it.function == GLSLstd450Normalize)
    return Encode(EvaluateFloat(Op::OpFDiv, a, std::sqrt(Dot(it, 0))),
                  it.to.width);
  return Encode(it.opcode == Op::OpExtInst
                    ? EvaluateFloat(it.function, it.to.width, a, b, c)
                    : EvaluateFloat(it.opcode, a, b),
                it.to.width);
}

// The lower bits of a wide number are the earlier of the narrow components.
uint64_t BitcastLane(const Operation& it, size_t lane) {
  uint64_t bits = 0;
  for (uint32_t bit = 0; bit < it.to.width;
       bit += std::min(it.from.width, it.to.width)) {
    const size_t position = lane * it.to.width + bit;
    bits |= it.operands[0][position / it.from.width] >> position % it.from.width
                                                            << bit;
  }
  return bits;
}

Bits EvaluateLane(const Operation& it, size_t lane) {
  const Lanes& first = it.operands[0];
  switch (it.opcode) {
    case Op::OpSelect:
      return it.At(it.At(0, lane) ? 1 : 2, lane);
    case Op::OpBitcast:
      return BitcastLane(it, lane);
    case Op::OpAny:
      return std::count(first.begin(), first.end(), 1U) != 0;
    case Op::OpAll:
      return std::count(first.begin(), first.end(), 0U) == 0;
    case Op::OpConvertSToF:
    case Op::OpConvertUToF:
      return ConvertToFloat(it, it.At(0, lane));
    default:
      break;
  }
  if (it.from.kind == NumberType::kFloat) return EvaluateFloatLane(it, lane);
  return it.opcode == Op::OpExtInst
             ? EvaluateInteger(it.function, it.from, it.At(0, lane),
                               it.At(1, lane), it.At(2, lane))
             : EvaluateInteger(it.opcode, it.from, it.At(0, lane),
                               it.At(1, lane), it.At(2, lane), it.At(3, lane));
}

// Of the instructions that change the number of components, these are known.
bool KnowsShape(const Operation& it) {
  if (it.opcode == Op::OpBitcast || it.opcode == Op::OpAny ||
      it.opcode == Op::OpAll || it.opcode == Op::OpDot ||
      it.function == GLSLstd450Length) {
    return true;
  }
  return std::all_of(
      it.operands.begin(), it.operands.end(), [&](const Lanes& operand) {
        return operand.size() == 1 || operand.size() == it.to.lanes;
      });
}

}  // namespace

NumberType NumberTypeOf(const ModuleIndex& module, Id type) {
  NumberType number;
  if (module.type(type).is_vector()) {
    number.lanes = module.type(type).length;
    type = module.PartType(type, 0);
  }
  const Type& scalar = module.type(type);
  number.width = scalar.width;
  if (scalar.opcode == Op::OpTypeBool) {
    number.kind = NumberType::kBool;
    number.width = 1;
  } else if (scalar.width < 8 || scalar.width > 64) {
    number.kind = NumberType::kOther;
  } else if (scalar.is_integer()) {
    number.kind = NumberType::kInteger;
  } else if (scalar.width >= 16 && module.Def(type)->NumInOperands() == 1) {
    number.kind = NumberType::kFloat;
  }
  return number;
}

std::optional<Lanes> ReadConstant(const ModuleIndex& module, Id id) {
  const Instruction* def = module.Def(id);
  const Op opcode = module.OpcodeOf(id);
  if (opcode == Op::OpConstantTrue || opcode == Op::OpConstantFalse)
    return Lanes{opcode == Op::OpConstantTrue};
  if (opcode != Op::OpConstant && opcode != Op::OpConstantNull &&
      opcode != Op::OpConstantComposite)
    return {};
  const NumberType type = NumberTypeOf(module, def->type_id());
  if (type.kind == NumberType::kOther) return {};
  if (opcode == Op::OpConstant)
    return Lanes{def->GetInOperand(0).AsLiteralUint64() & type.mask()};
  Lanes lanes;
  for (uint32_t i = 0; i < type.lanes; ++i) {
    const std::optional<Lanes> part = opcode == Op::OpConstantNull
                                          ? Lanes{0}
                                          : ReadConstant(module, In(def, i));
    if (!part) return {};
    lanes.push_back((*part)[0]);
  }
  return lanes;
}

Id DeclareConstant(Editor& editor, Id type, const Lanes& lanes) {
  const ModuleIndex& module = editor.module();
  Declarations& declarations = editor.declarations();
  if (module.type(type).is_vector()) {
    std::vector<Id> parts;
    for (uint64_t lane : lanes)
      parts.push_back(
          DeclareConstant(editor, module.PartType(type, 0), {lane}));
    return declarations.Composite(type, parts);
  }
  if (module.type(type).is_integer())
    return declarations.Integer(type, static_cast<int64_t>(lanes[0]));
  return module.type(type).opcode == Op::OpTypeBool
             ? declarations.Boolean(lanes[0])
             : declarations.Number(type, lanes[0]);
}

ConstantArithmetic::ConstantArithmetic(const ModuleIndex& module)
    : module_(module),
      rounds_toward_zero_(module.Has(spv::Capability::RoundingModeRTZ)),
      flushes_denormals_(module.Has(spv::Capability::DenormFlushToZero)) {}

std::optional<Lanes> ConstantArithmetic::Evaluate(
    const Instruction* inst, const std::vector<Lanes>& operands) const {
  const bool is_extended = inst->opcode() == Op::OpExtInst;
  if (operands.empty() || operands.size() > kMaxOperands ||
      (is_extended && In(inst, 0) != module_.glsl_set()))
    return {};
  const Operation it{
      inst->opcode(), is_extended ? GLSLstd450(In(inst, 1)) : GLSLstd450Bad,
      NumberTypeOf(module_, module_.TypeOf(In(inst, FirstValueOperand(inst)))),
      NumberTypeOf(module_, inst->type_id()), operands};
  if (it.from.kind == NumberType::kOther || it.to.kind == NumberType::kOther ||
      !KnowsShape(it))
    return {};
  const bool rounds = it.to.kind == NumberType::kFloat &&
                      it.opcode != Op::OpBitcast && it.opcode != Op::OpSelect;
  if (Refuses(Check::kRoundingMode,
              rounds && (rounds_toward_zero_ ||
                         module_.Decorated(inst->result_id(),
                                           spv::Decoration::FPRoundingMode)))) {
    return {};
  }
  Lanes result;
  for (size_t lane = 0; lane < it.to.lanes; ++lane) {
    const Bits bits = EvaluateLane(it, lane);
    if (!bits) return {};
    result.push_back(*bits & it.to.mask());
  }
  return result;
}

}  // namespace spvdirect
