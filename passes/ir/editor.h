// The one way in which the passes change a module. It keeps the index current,
// and remembers what a change may have made dead.

#ifndef SPIRV_DIRECT_PASSES_IR_EDITOR_H_
#define SPIRV_DIRECT_PASSES_IR_EDITOR_H_

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "passes/ir/declarations.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

using Operands = Instruction::OperandList;

inline spvtools::opt::Operand IdOperand(Id id) {
  return {SPV_OPERAND_TYPE_ID, {id}};
}
inline spvtools::opt::Operand LiteralOperand(uint32_t value) {
  return {SPV_OPERAND_TYPE_LITERAL_INTEGER, {value}};
}
Operands IdOperands(const std::vector<Id>& ids);
Operands InOperands(const Instruction* inst);

class Editor {
 public:
  explicit Editor(IRContext* context);
  Editor(const Editor&) = delete;

  const ModuleIndex& module() const { return module_; }
  IRContext* context() const { return module_.context(); }
  Declarations& declarations() { return declarations_; }

  // Never fails: the bound is checked once, by Finish.
  Id NewId() { return context()->TakeNextId(); }
  // With a new result id if it has a type.
  std::unique_ptr<Instruction> New(spv::Op opcode, Id type,
                                   const Operands& operands);
  // `inst` takes the line and scope of `before`.
  Instruction* Insert(std::unique_ptr<Instruction> inst, Instruction* before);
  // For an instruction that the caller has put into the module.
  Instruction* Register(Instruction* inst);
  Function& AddFunction(std::unique_ptr<Function> function);
  Id AddLocal(Function& function, Id type, Id initializer = 0);

  void SetOperand(Instruction* inst, uint32_t operand, Id id);
  void SetOperands(Instruction* inst, Operands operands);
  void Replace(Id before, Id after);
  // What stands for `id` now.
  Id Current(Id id) const;
  // The instruction stays readable until the editor goes.
  void Kill(Instruction* inst);
  void Kill(Function& function);
  // Leaves an emptied block for Function::RemoveEmptyBlocks.
  void KillLabel(BasicBlock& block);

  void MarkMaybeDead(Id id) { maybe_dead_.push_back(id); }
  std::vector<Id>& maybe_dead() { return maybe_dead_; }

  // For a loop that gains a dependency between its iterations.
  void DropDependencyHints(Instruction* loop_merge);

  void SetName(Id id, const std::string& name);
  void Decorate(Id id, spv::Decoration decoration);
  // All but linkage.
  void CopyDecorations(Id from, Id to);
  // For a value that is computed again elsewhere: all but those that state
  // facts.
  void CopyDecorationsToRepeat(Id from, Id to);
  void RemoveDecoration(Id id, spv::Decoration decoration);
  // Variables and parameters that hold device addresses must say if they alias.
  void DecorateIfAddress(Id declaration);

  // Drops what still names a dead id. Returns false if the ids ran out.
  bool Finish(bool changed);

 private:
  void ReleaseOperands(const Instruction* inst);
  void CopyDecoration(const Instruction* decoration, Id to);

  ModuleIndex module_;
  Declarations declarations_;
  uint32_t first_new_id_;
  uint32_t max_id_bound_;
  std::unordered_map<Id, Id> replaced_;
  std::vector<Id> maybe_dead_;
  std::vector<Id> dead_ids_;
  std::vector<std::unique_ptr<Instruction>> graveyard_;
};

// The first instruction after the variables of `function`.
Instruction* AfterVariables(Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_EDITOR_H_
