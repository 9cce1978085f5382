#include "tools/fuzz/emit/operation_writer.h"

#include <map>
#include <utility>

#include "spirv/unified1/GLSL.std.450.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;

// The instructions of one operator, by the type of its first operand.
template <typename Code>
struct Overloads {
  Code on_unsigned{};
  Code on_signed{};
  Code on_float{};
  Code on_bool{};

  Code For(const Type* type) const {
    if (type->IsBool()) return on_bool;
    if (type->IsFloat()) return on_float;
    return type->IsSigned() ? on_signed : on_unsigned;
  }
};

// clang-format off
const std::map<Operator, Overloads<Op>>& CoreInstructions() {
  static const std::map<Operator, Overloads<Op>> table = {
      {Operator::kAdd, {Op::OpIAdd, Op::OpIAdd, Op::OpFAdd}},
      {Operator::kSubtract, {Op::OpISub, Op::OpISub, Op::OpFSub}},
      {Operator::kMultiply, {Op::OpIMul, Op::OpIMul, Op::OpFMul}},
      {Operator::kDivide, {Op::OpUDiv, Op::OpSDiv, Op::OpFDiv}},
      {Operator::kModulo, {Op::OpUMod, Op::OpSMod}},
      {Operator::kRemainder, {{}, Op::OpSRem}},
      {Operator::kNegate, {Op::OpSNegate, Op::OpSNegate, Op::OpFNegate}},
      {Operator::kNot, {Op::OpNot, Op::OpNot, {}, Op::OpLogicalNot}},
      {Operator::kXor, {Op::OpBitwiseXor, Op::OpBitwiseXor}},
      {Operator::kAnd, {Op::OpBitwiseAnd, Op::OpBitwiseAnd, {}, Op::OpLogicalAnd}},
      {Operator::kOr, {Op::OpBitwiseOr, Op::OpBitwiseOr, {}, Op::OpLogicalOr}},
      {Operator::kShiftLeft, {Op::OpShiftLeftLogical, Op::OpShiftLeftLogical}},
      {Operator::kShiftRight, {Op::OpShiftRightLogical, Op::OpShiftRightArithmetic}},
      {Operator::kScale, {{}, {}, Op::OpVectorTimesScalar}},
      {Operator::kDot, {{}, {}, Op::OpDot}},
      {Operator::kBitCount, {Op::OpBitCount, Op::OpBitCount}},
      {Operator::kBitReverse, {Op::OpBitReverse, Op::OpBitReverse}},
      {Operator::kBitExtract, {Op::OpBitFieldUExtract, Op::OpBitFieldSExtract}},
      {Operator::kAny, {{}, {}, {}, Op::OpAny}},
      {Operator::kAll, {{}, {}, {}, Op::OpAll}},
      {Operator::kBitcast, {Op::OpBitcast, Op::OpBitcast, Op::OpBitcast}},
      {Operator::kLess, {Op::OpULessThan, Op::OpSLessThan, Op::OpFOrdLessThan}},
      {Operator::kLessEqual, {Op::OpULessThanEqual, Op::OpSLessThanEqual,
                              Op::OpFOrdLessThanEqual}},
      {Operator::kGreater, {Op::OpUGreaterThan, Op::OpSGreaterThan,
                            Op::OpFOrdGreaterThan}},
      {Operator::kGreaterEqual, {Op::OpUGreaterThanEqual, Op::OpSGreaterThanEqual,
                                 Op::OpFOrdGreaterThanEqual}},
      {Operator::kEqual, {Op::OpIEqual, Op::OpIEqual, Op::OpFOrdEqual,
                          Op::OpLogicalEqual}},
      {Operator::kNotEqual, {Op::OpINotEqual, Op::OpINotEqual,
                             Op::OpFUnordNotEqual, Op::OpLogicalNotEqual}},
  };
  return table;
}

const std::map<Operator, Overloads<GLSLstd450>>& ExtendedInstructions() {
  static const std::map<Operator, Overloads<GLSLstd450>> table = {
      {Operator::kMin, {GLSLstd450UMin, GLSLstd450SMin, GLSLstd450FMin}},
      {Operator::kMax, {GLSLstd450UMax, GLSLstd450SMax, GLSLstd450FMax}},
      {Operator::kClamp, {GLSLstd450UClamp, GLSLstd450SClamp, GLSLstd450FClamp}},
      {Operator::kAbs, {{}, GLSLstd450SAbs, GLSLstd450FAbs}},
      {Operator::kSign, {{}, GLSLstd450SSign, GLSLstd450FSign}},
      {Operator::kFloor, {{}, {}, GLSLstd450Floor}},
      {Operator::kCeil, {{}, {}, GLSLstd450Ceil}},
      {Operator::kTrunc, {{}, {}, GLSLstd450Trunc}},
      {Operator::kRoundEven, {{}, {}, GLSLstd450RoundEven}},
      {Operator::kFract, {{}, {}, GLSLstd450Fract}},
      {Operator::kStep, {{}, {}, GLSLstd450Step}},
      {Operator::kFma, {{}, {}, GLSLstd450Fma}},
      {Operator::kFindLsb, {GLSLstd450FindILsb, GLSLstd450FindILsb}},
      {Operator::kFindMsb, {GLSLstd450FindUMsb, GLSLstd450FindSMsb}},
  };
  return table;
}
// clang-format on

struct SubgroupInstruction {
  Op opcode;
  spv::Capability capability;
  Words group_operation;  // Empty if it takes none.
};

SubgroupInstruction InstructionFor(SubgroupOperator op) {
  using spv::Capability;
  using spv::GroupOperation;
  const auto arithmetic = [](Op opcode, GroupOperation operation) {
    return SubgroupInstruction{
        opcode, Capability::GroupNonUniformArithmetic, {Word(operation)}};
  };
  switch (op) {
    case SubgroupOperator::kAdd:
      return arithmetic(Op::OpGroupNonUniformIAdd, GroupOperation::Reduce);
    case SubgroupOperator::kInclusiveAdd:
      return arithmetic(Op::OpGroupNonUniformIAdd,
                        GroupOperation::InclusiveScan);
    case SubgroupOperator::kExclusiveAdd:
      return arithmetic(Op::OpGroupNonUniformIAdd,
                        GroupOperation::ExclusiveScan);
    case SubgroupOperator::kXor:
      return arithmetic(Op::OpGroupNonUniformBitwiseXor,
                        GroupOperation::Reduce);
    case SubgroupOperator::kBroadcastFirst:
      return {Op::OpGroupNonUniformBroadcastFirst,
              Capability::GroupNonUniformBallot};
    case SubgroupOperator::kBallot:
      return {Op::OpGroupNonUniformBallot, Capability::GroupNonUniformBallot};
    case SubgroupOperator::kAny:
      return {Op::OpGroupNonUniformAny, Capability::GroupNonUniformVote};
    case SubgroupOperator::kAll:
      return {Op::OpGroupNonUniformAll, Capability::GroupNonUniformVote};
    case SubgroupOperator::kElect:
      break;
  }
  return {Op::OpGroupNonUniformElect, Capability::GroupNonUniform};
}

}  // namespace

bool OperationWriter::IgnoresSignedness(const Expr& expr) {
  if (expr.kind != Expr::Kind::kOperation) return false;
  switch (expr.op()) {
    case Operator::kAdd:
    case Operator::kSubtract:
    case Operator::kMultiply:
    case Operator::kNegate:
    case Operator::kNot:
    case Operator::kXor:
    case Operator::kAnd:
    case Operator::kOr:
    case Operator::kShiftLeft:
    case Operator::kShiftRight:
      return true;
    case Operator::kDivide:
    case Operator::kModulo:
    case Operator::kRemainder:
      return expr.type->IsSigned();
    default:
      return IsComparison(expr.op());
  }
}

uint32_t OperationWriter::Write(const Expr& expr, Words operands) {
  if (expr.kind == Expr::Kind::kSubgroup) return Subgroup(expr, operands);
  const Type* from = expr.operands[0].type;
  if (expr.Is(Operator::kConvert)) return Convert(expr.type, from, operands[0]);
  const uint32_t type = module_.TypeId({expr.type});
  if (expr.Is(Operator::kMix)) {
    std::swap(operands[0], operands[2]);
    return code_.Emit(Op::OpSelect, type, operands);
  }
  const auto core = CoreInstructions().find(expr.op());
  if (core != CoreInstructions().end()) {
    return code_.Emit(core->second.For(from), type, operands);
  }
  operands.insert(operands.begin(),
                  {module_.Import("GLSL.std.450"),
                   Word(ExtendedInstructions().at(expr.op()).For(from))});
  return code_.Emit(Op::OpExtInst, type, operands);
}

uint32_t OperationWriter::Convert(const Type* to, const Type* from,
                                  uint32_t operand) {
  const uint32_t type = module_.TypeId({to});
  const auto constant = [&](const Type* its_type, uint64_t number) {
    return module_.Constant(Splat(its_type, number), Layout::kPacked);
  };
  if (from->IsBool()) {
    return code_.Emit(Op::OpSelect, type,
                      {operand, constant(to, 1), constant(to, 0)});
  }
  if (to->IsBool()) {
    return code_.Emit(CoreInstructions().at(Operator::kNotEqual).For(from),
                      type, {operand, constant(from, 0)});
  }
  if (from->IsFloat()) {
    const Overloads<Op> from_float{Op::OpConvertFToU, Op::OpConvertFToS,
                                   Op::OpFConvert};
    return code_.Emit(from_float.For(to), type, {operand});
  }
  if (to->IsFloat()) {
    return code_.Emit(from->IsSigned() ? Op::OpConvertSToF : Op::OpConvertUToF,
                      type, {operand});
  }
  return ConvertInteger(to, from, operand);
}

uint32_t OperationWriter::ConvertInteger(const Type* to, const Type* from,
                                         uint32_t operand) {
  const uint32_t type = module_.TypeId({to});
  if (to->Width() != from->Width()) {
    if (from->IsSigned()) return code_.Emit(Op::OpSConvert, type, {operand});
    if (!to->IsSigned()) return code_.Emit(Op::OpUConvert, type, {operand});
    // The result of OpUConvert must be unsigned.
    uint32_t step = module_.IntType(to->Width(), false);
    if (to->IsVector()) {
      step = module_.Unique(Op::OpTypeVector, 0, {step, to->length});
    }
    operand = code_.Emit(Op::OpUConvert, step, {operand});
  }
  return code_.Emit(Op::OpBitcast, type, {operand});
}

uint32_t OperationWriter::Subgroup(const Expr& expr, const Words& operands) {
  const auto op = static_cast<SubgroupOperator>(expr.value);
  const SubgroupInstruction instruction = InstructionFor(op);
  module_.Require(spv::Capability::GroupNonUniform);
  module_.Require(instruction.capability);
  Words words = {module_.Uint(Word(spv::Scope::Subgroup))};
  Append(words, instruction.group_operation);
  Append(words, operands);
  const uint32_t type = module_.TypeId({expr.type});
  if (op != SubgroupOperator::kBallot) {
    return code_.Emit(instruction.opcode, type, words);
  }
  const uint32_t ballot =
      code_.Emit(instruction.opcode,
                 module_.Unique(Op::OpTypeVector, 0, {type, 4}), words);
  return code_.Emit(Op::OpCompositeExtract, type, {ballot, 0});
}

}  // namespace spvdirect::fuzz
