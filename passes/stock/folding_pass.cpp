#include "passes/stock/folding_pass.h"

#include <deque>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/analysis/module_index.h"
#include "source/opt/fold.h"

namespace spvdirect {
namespace {

using spv::Op;
using spvtools::opt::FoldingRule;
using spvtools::opt::InstructionFolder;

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

class RightFoldingRules : public spvtools::opt::FoldingRules {
 public:
  using FoldingRules::FoldingRules;

  void AddFoldingRules() override {
    FoldingRules::AddFoldingRules();
    Restrict(Op::OpBitcast, RegroupsBits);
    Restrict(Op::OpCompositeInsert, GathersReplacedParts);
    Restrict(Op::OpSNegate, NegatesQuotient);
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
};

// Folds each instruction of a function, and again when an operand has changed.
class FoldingQueue {
 public:
  FoldingQueue(IRContext& context, const InstructionFolder& folder)
      : context_(context), folder_(folder) {}

  bool Run(Function& function) {
    context_.cfg()->ForEachBlockInReversePostOrder(
        function.entry().get(), [&](BasicBlock* block) {
          for (Instruction& inst : *block) Add(&inst);
        });
    bool changed = false;
    for (; !queue_.empty(); queue_.pop_front()) changed |= Fold(queue_.front());
    for (Instruction* inst : dead_) context_.KillInst(inst);
    return changed;
  }

 private:
  void Add(Instruction* inst) {
    if (std::exchange(is_held_[inst], true)) return;
    queue_.push_back(inst);
  }

  bool IsPlainCopy(const Instruction* inst) const {
    return inst->opcode() == Op::OpCopyObject &&
           context_.get_decoration_mgr()->HaveSubsetOfDecorations(
               inst->result_id(), In(inst, 0));
  }

  static bool IsAnnotation(const Instruction* inst) {
    return inst->IsDecoration() || inst->opcode() == Op::OpName;
  }

  bool Fold(Instruction* inst) {
    if (!IsPlainCopy(inst) && !folder_.FoldInstruction(inst)) {
      is_held_[inst] = false;
      return false;
    }
    context_.AnalyzeUses(inst);
    auto& definitions = *context_.get_def_use_mgr();
    definitions.ForEachUser(inst, [&](Instruction* user) {
      if (!IsAnnotation(user)) Add(user);
    });
    // A rule may have made new instructions.
    inst->ForEachInId([&](const Id* operand) {
      Instruction* def = definitions.GetDef(*operand);
      if (is_held_.count(def) == 0) Add(def);
    });
    if (inst->opcode() == Op::OpCopyObject) {
      context_.ReplaceAllUsesWithPredicate(
          inst->result_id(), In(inst, 0),
          [](Instruction* user) { return !IsAnnotation(user); });
    }
    const bool is_dead =
        inst->opcode() == Op::OpCopyObject || inst->opcode() == Op::OpNop;
    is_held_[inst] = is_dead;
    if (is_dead) dead_.push_back(inst);
    return true;
  }

  IRContext& context_;
  const InstructionFolder& folder_;
  std::deque<Instruction*> queue_;
  // For each instruction seen: whether it is in the queue, or dead.
  std::unordered_map<const Instruction*, bool> is_held_;
  std::vector<Instruction*> dead_;
};

}  // namespace

FoldingPass::Status FoldingPass::Process() {
  const InstructionFolder folder(
      context(), std::make_unique<RightFoldingRules>(context()),
      std::make_unique<spvtools::opt::ConstantFoldingRules>(context()));
  bool changed = false;
  for (Function& function : *get_module()) {
    if (!function.IsDeclaration())
      changed |= FoldingQueue(*context(), folder).Run(function);
  }
  return changed ? Status::SuccessWithChange : Status::SuccessWithoutChange;
}

}  // namespace spvdirect
