#include "passes/stock/constant_folds.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "passes/ir/module_index.h"
#include "source/latest_version_glsl_std_450_header.h"
#include "source/opt/fold.h"

namespace spvdirect {
namespace {

using spv::Op;
using spvtools::opt::ConstantFoldingRule;
using spvtools::opt::analysis::Constant;
using spvtools::opt::analysis::Integer;
using Constants = std::vector<const Constant*>;

const spvtools::opt::analysis::Type* ComponentOf(
    const spvtools::opt::analysis::Type* type) {
  return type->AsVector() ? type->AsVector()->element_type() : type;
}

// Of a scalar or of a vector's components; null for other types.
const Integer* IntegerOf(const spvtools::opt::analysis::Type* type) {
  return ComponentOf(type)->AsInteger();
}

// Among the types of the result and of the constant operands.
template <typename Predicate>
bool AnyInteger(const Instruction* inst, const Constants& operands,
                Predicate holds) {
  const auto is_one = [&](const spvtools::opt::analysis::Type* type) {
    return IntegerOf(type) && holds(*IntegerOf(type));
  };
  return is_one(inst->context()->get_type_mgr()->GetType(inst->type_id())) ||
         std::any_of(operands.begin(), operands.end(),
                     [&](const Constant* operand) {
                       return operand && is_one(operand->type());
                     });
}

// The rules read a number as its type says, and not as the opcode does.
bool HasUnsigned(const Instruction* inst, const Constants& operands) {
  return AnyInteger(inst, operands,
                    [](const Integer& type) { return !type.IsSigned(); });
}

bool HasSigned(const Instruction* inst, const Constants& operands) {
  return AnyInteger(inst, operands,
                    [](const Integer& type) { return type.IsSigned(); });
}

// Others do so only for a narrow number.
bool HasNarrowUnsigned(const Instruction* inst, const Constants& operands) {
  return AnyInteger(inst, operands, [](const Integer& type) {
    return type.width() < 32 && !type.IsSigned();
  });
}

// The rule for a negation gives a null operand back, whatever its type.
bool HasBothSigns(const Instruction* inst, const Constants& operands) {
  return HasSigned(inst, operands) && HasUnsigned(inst, operands);
}

// The rules divide on the host, where the lowest number over -1 is a trap.
bool MayTrap(const Instruction* inst, const Constants& operands) {
  const Constant* divisor = operands[1];
  if (divisor == nullptr || IntegerOf(divisor->type())->width() < 64) {
    return false;
  }
  const Constants parts =
      divisor->type()->AsVector()
          ? divisor->GetVectorComponents(inst->context()->get_constant_mgr())
          : Constants{divisor};
  return std::any_of(parts.begin(), parts.end(), [](const Constant* part) {
    return part->GetSignExtendedValue() == -1;
  });
}

// The rule declares a 1 that is a double unless the type has 32 bits.
bool MixesNarrowFloats(const Instruction* mix, const Constants&) {
  const auto* type = mix->context()->get_type_mgr()->GetType(mix->type_id());
  const auto* component = ComponentOf(type)->AsFloat();
  return component == nullptr || component->width() < 32;
}

// The rule gets the length of a null array wrong, and may crash.
bool InsertsIntoNullArray(const Instruction* insert,
                          const Constants& operands) {
  const Constant* outer = operands[1];
  for (uint32_t i = 2; outer != nullptr && i < insert->NumInOperands(); ++i) {
    if (outer->AsNullConstant()) return outer->type()->AsArray() != nullptr;
    const Constants& parts = outer->AsCompositeConstant()->GetComponents();
    // A constant may list fewer parts than a specialized array has.
    if (In(insert, i) >= parts.size()) return true;
    outer = parts[In(insert, i)];
  }
  return false;
}

// Where no rule applies, the folder computes a vector by its components, and
// leaves out an operand's component that is an OpConstantNull.
const Constant* FoldWithZerosSpelledOut(IRContext* context, Instruction* inst,
                                        const Constants& operands) {
  if (!inst->IsFoldableByFoldVector() ||
      std::count(operands.begin(), operands.end(), nullptr) != 0) {
    return nullptr;
  }
  auto& constants = *context->get_constant_mgr();
  Constants spelled_out;
  for (const Constant* operand : operands) {
    std::vector<uint32_t> words;
    for (const Constant* part : operand->GetVectorComponents(&constants)) {
      words.push_back(
          part->AsNullConstant() ? 0 : part->AsScalarConstant()->words()[0]);
    }
    spelled_out.push_back(constants.GetNumericVectorConstantWithWords(
        operand->type()->AsVector(), words));
  }
  const auto* type = constants.GetType(inst)->AsVector();
  return constants.GetNumericVectorConstantWithWords(
      type, context->get_instruction_folder().FoldVectors(
                inst->opcode(), type->element_count(), spelled_out));
}

class RightConstantFolds : public spvtools::opt::ConstantFoldingRules {
 public:
  explicit RightConstantFolds(IRContext& context)
      : ConstantFoldingRules(&context),
        glsl_(context.get_feature_mgr()->GetExtInstImportId_GLSLstd450()) {}

  void AddFoldingRules() override {
    ConstantFoldingRules::AddFoldingRules();
    CorrectModulo();
    Restrict(rules_[Op::OpCompositeInsert], InsertsIntoNullArray);
    for (Op opcode : {Op::OpSDiv, Op::OpSRem, Op::OpSMod}) {
      Restrict(rules_[opcode], MayTrap);
      Restrict(rules_[opcode], HasNarrowUnsigned);
    }
    Restrict(rules_[Op::OpSConvert], HasNarrowUnsigned);
    for (Op opcode : {Op::OpConvertSToF, Op::OpConvertFToS}) {
      Restrict(rules_[opcode], HasUnsigned);
    }
    for (Op opcode : {Op::OpConvertUToF, Op::OpConvertFToU}) {
      Restrict(rules_[opcode], HasSigned);
    }
    for (uint32_t number : {GLSLstd450SMin, GLSLstd450SMax, GLSLstd450SClamp}) {
      Restrict(ext_rules_[{glsl_, number}], HasUnsigned);
    }
    for (uint32_t number : {GLSLstd450UMin, GLSLstd450UMax, GLSLstd450UClamp}) {
      Restrict(ext_rules_[{glsl_, number}], HasSigned);
    }
    Restrict(ext_rules_[{glsl_, GLSLstd450FMix}], MixesNarrowFloats);
    Restrict(rules_[Op::OpSNegate], HasBothSigns);
    rules_[Op::OpSNegate].push_back(FoldWithZerosSpelledOut);
    // Logic, comparisons, shifts and bitwise instructions.
    for (auto opcode = uint32_t(Op::OpLogicalEqual);
         opcode <= uint32_t(Op::OpNot); ++opcode) {
      rules_[Op(opcode)].push_back(FoldWithZerosSpelledOut);
    }
  }

 private:
  static void Restrict(Value& rules, bool (*goes_wrong)(const Instruction*,
                                                        const Constants&)) {
    for (ConstantFoldingRule& rule : rules.value) {
      rule = [goes_wrong, stock = std::move(rule)](IRContext* context,
                                                   Instruction* inst,
                                                   const Constants& operands) {
        return goes_wrong(inst, operands) ? nullptr
                                          : stock(context, inst, operands);
      };
    }
  }

  // For a multiple of a negative divisor, the rule gives the divisor. Taking
  // the remainder makes that 0, and leaves every right result.
  void CorrectModulo() {
    for (ConstantFoldingRule& rule : rules_[Op::OpSMod].value) {
      rule = [modulo = std::move(rule),
              remainder = rules_[Op::OpSRem].value.front()](
                 IRContext* context, Instruction* inst,
                 const Constants& operands) {
        const Constant* result = modulo(context, inst, operands);
        return result ? remainder(context, inst, {result, operands[1]})
                      : nullptr;
      };
    }
  }

  Id glsl_;
};

}  // namespace

std::unique_ptr<spvtools::opt::ConstantFoldingRules> CreateRightConstantFolds(
    IRContext& context) {
  return std::make_unique<RightConstantFolds>(context);
}

}  // namespace spvdirect
