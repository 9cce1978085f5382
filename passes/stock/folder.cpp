#include "passes/stock/folder.h"

#include <memory>
#include <utility>

#include "passes/ir/module_index.h"
#include "passes/stock/constant_folds.h"

namespace spvdirect {
namespace {

using spv::Op;
using spvtools::opt::FoldingRule;
using spvtools::opt::InstructionFolder;

// The folder leaves floats alone in a module that has this capability.
constexpr auto kFloatControls = spv::Capability::SignedZeroInfNanPreserve;

Instruction* OperandOf(const Instruction* inst, uint32_t operand) {
  return inst->context()->get_def_use_mgr()->GetDef(In(inst, operand));
}

// Of a number or a vector of numbers; else 0.
uint32_t ComponentWidth(const Instruction* value) {
  const Instruction* type =
      value->context()->get_def_use_mgr()->GetDef(value->type_id());
  if (type->opcode() == Op::OpTypeVector) type = OperandOf(type, 0);
  return type->opcode() == Op::OpTypeInt || type->opcode() == Op::OpTypeFloat
             ? In(type, 0)
             : 0;
}

// The rule takes each component for whole words, and a null one for none.
bool RegroupsBits(const Instruction* bitcast) {
  const Instruction* operand = OperandOf(bitcast, 0);
  return ComponentWidth(bitcast) < 32 || ComponentWidth(operand) < 32 ||
         (operand->opcode() == Op::OpConstantComposite &&
          !operand->WhileEachInId([&](const Id* part) {
            return operand->context()
                       ->get_def_use_mgr()
                       ->GetDef(*part)
                       ->opcode() == Op::OpConstant;
          }));
}

// The rule gathers the parts of one object from a chain of inserts, and looks
// past an insert that replaces all of that object.
bool GathersReplacedParts(const Instruction* insert) {
  constexpr uint32_t kFirstIndex = 2;
  if (insert->NumInOperands() <= kFirstIndex + 1) return false;
  for (const Instruction* earlier = OperandOf(insert, 1);
       earlier->opcode() == Op::OpCompositeInsert;
       earlier = OperandOf(earlier, 1)) {
    bool replaces = earlier->NumInOperands() < insert->NumInOperands();
    for (uint32_t i = kFirstIndex; replaces && i < earlier->NumInOperands();
         ++i) {
      replaces = In(earlier, i) == In(insert, i);
    }
    if (replaces) return true;
  }
  return false;
}

// The rule negates a constant of the division, and the lowest has no negative.
bool NegatesQuotient(const Instruction* negation) {
  const Op opcode = OperandOf(negation, 0)->opcode();
  return opcode == Op::OpSDiv || opcode == Op::OpUDiv;
}

// The rules take the one operand that fills such a matrix for its first
// element.
bool FillsCooperativeMatrix(const Instruction* inst) {
  if (inst->opcode() != Op::OpCompositeConstruct) return false;
  const Op type =
      inst->context()->get_def_use_mgr()->GetDef(inst->type_id())->opcode();
  return type == Op::OpTypeCooperativeMatrixKHR ||
         type == Op::OpTypeCooperativeMatrixNV;
}

bool ReadsFilledMatrix(const Instruction* extract) {
  return FillsCooperativeMatrix(OperandOf(extract, 0));
}

// The rule makes a of (a / b) * b, though the division is precise.
bool MultipliesPreciseValue(const Instruction* product) {
  return !OperandOf(product, 0)->IsFloatingPointFoldingAllowed() ||
         !OperandOf(product, 1)->IsFloatingPointFoldingAllowed();
}

class RightFoldingRules : public spvtools::opt::FoldingRules {
 public:
  using FoldingRules::FoldingRules;

  void AddFoldingRules() override {
    FoldingRules::AddFoldingRules();
    Restrict(Op::OpBitcast, RegroupsBits);
    Restrict(Op::OpCompositeConstruct, FillsCooperativeMatrix);
    Restrict(Op::OpCompositeExtract, ReadsFilledMatrix);
    Restrict(Op::OpCompositeInsert, GathersReplacedParts);
    Restrict(Op::OpFMul, MultipliesPreciseValue);
    Restrict(Op::OpSNegate, NegatesQuotient);
    for (Op opcode : {Op::OpIAdd, Op::OpISub, Op::OpIMul, Op::OpSNegate}) {
      KeepSignedness(opcode);
    }
  }

 private:
  void Restrict(Op opcode, bool (*goes_wrong)(const Instruction*)) {
    for (FoldingRule& rule : rules_[opcode]) {
      rule = [goes_wrong, stock = std::move(rule)](
                 IRContext* context, Instruction* inst, const auto& constants) {
        return !goes_wrong(inst) && stock(context, inst, constants);
      };
    }
  }

  // What is left of (a - b) + b need not have the type of the sum.
  void KeepSignedness(Op opcode) {
    for (FoldingRule& rule : rules_[opcode]) {
      rule = [stock = std::move(rule)](IRContext* context, Instruction* inst,
                                       const auto& constants) {
        if (!stock(context, inst, constants)) return false;
        if (inst->opcode() == Op::OpCopyObject &&
            OperandOf(inst, 0)->type_id() != inst->type_id()) {
          inst->SetOpcode(Op::OpBitcast);
        }
        return true;
      };
    }
  }
};

// The rules know nothing of FPFastMathMode and FPFastMathDefault.
bool HasUnknownFloatControls(IRContext& context) {
  const spvtools::opt::FeatureManager& features = *context.get_feature_mgr();
  return features.HasCapability(spv::Capability::FloatControls2) &&
         !features.HasCapability(kFloatControls);
}

}  // namespace

ScopedRightFolder::ScopedRightFolder(IRContext& context)
    : context_(context),
      other_(&context, std::make_unique<RightFoldingRules>(&context),
             CreateRightConstantFolds(context)),
      added_float_controls_(HasUnknownFloatControls(context)) {
  SwapFolders();
  if (added_float_controls_) context_.AddCapability(kFloatControls);
}

ScopedRightFolder::~ScopedRightFolder() {
  if (added_float_controls_) context_.RemoveCapability(kFloatControls);
  SwapFolders();
}

void ScopedRightFolder::SwapFolders() {
  // Only the reference is const, not the folder that the context made.
  std::swap(const_cast<InstructionFolder&>(context_.get_instruction_folder()),
            other_);
}

}  // namespace spvdirect
