#include <algorithm>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/scalar/float_arithmetic.h"
#include "passes/scalar/folding.h"

namespace spvdirect {
namespace {

using spv::Op;

// The value that all components of a constant share.
std::optional<uint64_t> Splat(const ModuleIndex& module, Id id) {
  const std::optional<Lanes> lanes = ReadConstant(module, id);
  if (!lanes || !std::equal(lanes->begin() + 1, lanes->end(), lanes->begin()))
    return {};
  return (*lanes)[0];
}

class IdentityFolder {
 public:
  IdentityFolder(Editor& editor, const ConstantArithmetic& arithmetic,
                 Instruction* inst)
      : editor_(editor),
        module_(editor.module()),
        arithmetic_(arithmetic),
        inst_(inst),
        opcode_(inst->opcode()) {}

  Id Run() {
    switch (opcode_) {
      case Op::OpCopyObject:
        return Use(In(inst_, 0));
      case Op::OpSelect:
        return FoldSelect();
      case Op::OpBitcast:
        return FoldBitcast();
      case Op::OpLogicalNot:
      case Op::OpNot:
      case Op::OpSNegate:
      case Op::OpFNegate:
        return FoldInvolution();
      case Op::OpFAdd:
      case Op::OpFSub:
      case Op::OpFMul:
      case Op::OpFDiv:
      case Op::OpVectorTimesScalar:
        return FoldFloat();
      default:
        return FoldInteger();
    }
  }

 private:
  // The operands of integer instructions may differ from the result in sign.
  Id Use(Id value) {
    if (module_.TypeOf(value) == inst_->type_id()) return value;
    if (NumberTypeOf(module_, inst_->type_id()).kind != NumberType::kInteger ||
        !HasOnlyPrecision(inst_))
      return 0;
    editor_.Morph(inst_, Op::OpBitcast, {IdOperand(value)});
    return inst_->result_id();
  }

  Id Constant(uint64_t bits) {
    Lanes lanes;
    lanes.resize(NumberTypeOf(module_, inst_->type_id()).lanes, bits);
    return DeclareConstant(editor_, inst_->type_id(), lanes);
  }

  // Any other decoration may not hold for, or be allowed on, the new form.
  bool HasOnlyPrecision(const Instruction* inst) const {
    const Id id = inst->result_id();
    return module_.DecorationsOf(id).size() ==
           size_t{module_.Decorated(id, spv::Decoration::RelaxedPrecision)};
  }

  Id FoldSelect() {
    const Id if_true = In(inst_, 1);
    const Id if_false = In(inst_, 2);
    if (const auto condition = Splat(module_, In(inst_, 0)))
      return Use(*condition ? if_true : if_false);
    if (if_true == if_false || module_.IsUndefined(if_false))
      return Use(if_true);
    if (module_.IsUndefined(if_true)) return Use(if_false);
    if (module_.TypeOf(In(inst_, 0)) == inst_->type_id() &&
        Splat(module_, if_true) == 1 && Splat(module_, if_false) == 0) {
      return In(inst_, 0);
    }
    const Instruction* negation = module_.Def(In(inst_, 0));
    if (negation->opcode() != Op::OpLogicalNot) return 0;
    editor_.SetOperands(inst_,
                        IdOperands({In(negation, 0), if_false, if_true}));
    return inst_->result_id();
  }

  Id FoldBitcast() {
    const Instruction* inner = module_.Def(In(inst_, 0));
    if (inner->type_id() == inst_->type_id()) return inner->result_id();
    const auto is_number = [&](Id type) {
      return NumberTypeOf(module_, type).kind != NumberType::kOther;
    };
    if (inner->opcode() != Op::OpBitcast || !is_number(inst_->type_id()) ||
        !is_number(module_.TypeOf(In(inner, 0))))
      return 0;
    const uint32_t from =
        NumberTypeOf(module_, module_.TypeOf(In(inner, 0))).lanes;
    const uint32_t to = NumberTypeOf(module_, inst_->type_id()).lanes;
    if (std::max(from, to) % std::min(from, to) != 0) return 0;
    editor_.SetOperand(inst_, 0, In(inner, 0));
    return inst_->result_id();
  }

  Id FoldInvolution() {
    const Instruction* inner = module_.Def(In(inst_, 0));
    const bool flushes =
        opcode_ == Op::OpFNegate && arithmetic_.flushes_denormals();
    return inner->opcode() == opcode_ && !flushes ? Use(In(inner, 0)) : 0;
  }

  // x + 0.0 and x * 0.0 are not among these: x may be -0.0, or infinite.
  Id FoldFloat() {
    const NumberType type = NumberTypeOf(module_, inst_->type_id());
    if (type.kind != NumberType::kFloat) return 0;
    const double neutral = opcode_ == Op::OpFAdd   ? -0.0
                           : opcode_ == Op::OpFSub ? 0.0
                                                   : 1.0;
    const auto is_neutral = [&](uint32_t operand) {
      return Splat(module_, In(inst_, operand)) ==
                 EncodeFloat(neutral, type.width) &&
             !Refuses(Check::kRoundingMode, arithmetic_.flushes_denormals());
    };
    if (is_neutral(1)) return In(inst_, 0);
    return (opcode_ == Op::OpFAdd || opcode_ == Op::OpFMul) && is_neutral(0)
               ? In(inst_, 1)
               : 0;
  }

  Id FoldInteger() {
    if (opcode_ < Op::OpIAdd || opcode_ > Op::OpBitwiseAnd ||
        inst_->NumInOperands() != 2)
      return 0;
    Id x = In(inst_, 0);
    Id y = In(inst_, 1);
    const NumberType type = NumberTypeOf(module_, module_.TypeOf(x));
    if (type.kind != NumberType::kInteger && type.kind != NumberType::kBool)
      return 0;
    if (x == y) return FoldEqualOperands(x);
    if (spvOpcodeIsCommutativeBinaryOperator(opcode_) && module_.IsConstant(x))
      std::swap(x, y);
    const std::optional<uint64_t> constant = Splat(module_, y);
    if (!constant) return 0;
    const bool zero = *constant == 0;
    const bool ones = *constant == type.mask();
    switch (opcode_) {
      case Op::OpIAdd:
        return zero ? Use(x) : Reassociate(x, y);
      case Op::OpIMul:
        return zero ? Constant(0) : *constant == 1 ? Use(x) : Reassociate(x, y);
      case Op::OpISub:
      case Op::OpBitwiseXor:
      case Op::OpShiftLeftLogical:
      case Op::OpShiftRightLogical:
      case Op::OpShiftRightArithmetic:
      case Op::OpLogicalNotEqual:
        return zero ? Use(x) : 0;
      case Op::OpLogicalEqual:
        return ones ? x : 0;
      case Op::OpUDiv:
      case Op::OpSDiv:
        return *constant == 1 ? Use(x) : 0;
      case Op::OpUMod:
        return *constant == 1 ? Constant(0) : 0;
      case Op::OpBitwiseAnd:
      case Op::OpLogicalAnd:
        return zero ? Constant(0) : ones ? Use(x) : 0;
      case Op::OpBitwiseOr:
      case Op::OpLogicalOr:
        return zero ? Use(x) : ones ? Constant(*constant) : 0;
      default:
        return 0;
    }
  }

  Id FoldEqualOperands(Id x) {
    switch (opcode_) {
      case Op::OpBitwiseAnd:
      case Op::OpBitwiseOr:
      case Op::OpLogicalAnd:
      case Op::OpLogicalOr:
        return Use(x);
      case Op::OpISub:
      case Op::OpBitwiseXor:
      case Op::OpINotEqual:
        return Constant(0);
      case Op::OpIEqual:
        return Constant(1);
      default:
        return 0;
    }
  }

  //   (x + 1) + 2   =>   x + 3
  Id Reassociate(Id x, Id constant) {
    const Instruction* inner = module_.Def(x);
    if (inner->opcode() != opcode_ || !module_.DecorationsOf(x).empty() ||
        !module_.DecorationsOf(inst_->result_id()).empty())
      return 0;
    const uint32_t side = module_.IsConstant(In(inner, 0)) ? 0 : 1;
    const std::optional<Lanes> first = ReadConstant(module_, In(inner, side));
    const auto both =
        first ? arithmetic_.Evaluate(inst_,
                                     {*first, *ReadConstant(module_, constant)})
              : std::nullopt;
    if (!both) return 0;
    editor_.SetOperands(
        inst_, IdOperands({In(inner, 1 - side),
                           DeclareConstant(editor_, inst_->type_id(), *both)}));
    return inst_->result_id();
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const ConstantArithmetic& arithmetic_;
  Instruction* inst_;
  Op opcode_;
};

}  // namespace

Id FoldConstants(Editor& editor, const ConstantArithmetic& arithmetic,
                 Instruction* inst) {
  const ModuleIndex& module = editor.module();
  std::vector<Lanes> operands;
  for (uint32_t i = FirstValueOperand(inst); i < inst->NumInOperands(); ++i) {
    if (inst->GetInOperand(i).type != SPV_OPERAND_TYPE_ID) return 0;
    std::optional<Lanes> lanes = ReadConstant(module, In(inst, i));
    if (!lanes) return 0;
    operands.push_back(std::move(*lanes));
  }
  const std::optional<Lanes> result = arithmetic.Evaluate(inst, operands);
  if (!result || Refuses(Check::kStorageOnlyType,
                         module.type(inst->type_id()).holds_storage_only))
    return 0;
  return DeclareConstant(editor, inst->type_id(), *result);
}

Id FoldIdentities(Editor& editor, const ConstantArithmetic& arithmetic,
                  Instruction* inst) {
  return IdentityFolder(editor, arithmetic, inst).Run();
}

}  // namespace spvdirect
