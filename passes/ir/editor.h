// The one way in which the passes change a module: only the files of this
// folder call the mutators of SPIRV-Tools' IR. It keeps the index current, and
// remembers what a change may have made dead.

#ifndef SPIRV_DIRECT_PASSES_IR_EDITOR_H_
#define SPIRV_DIRECT_PASSES_IR_EDITOR_H_

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "passes/ir/control_flow.h"
#include "passes/ir/declarations.h"
#include "passes/ir/id_map.h"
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
  // `inst` takes the line and scope of `after`.
  Instruction* InsertAfter(std::unique_ptr<Instruction> inst,
                           Instruction* after);
  // These two leave the line and scope of `inst` as they are.
  Instruction* InsertAsIs(std::unique_ptr<Instruction> inst,
                          Instruction* before);
  Instruction* Append(std::unique_ptr<Instruction> inst, BasicBlock& block);
  // For an instruction that another file of this folder has put into the
  // module.
  Instruction* Register(Instruction* inst);
  void MoveBefore(Instruction* inst, Instruction* before) {
    inst->InsertBefore(before);
  }

  void MoveToEnd(Instruction* inst, BasicBlock& block);
  // A copy with the same ids, which is in no block yet.
  std::unique_ptr<Instruction> Copy(const Instruction& inst) const {
    return std::unique_ptr<Instruction>(inst.Clone(context()));
  }
  // Puts the blocks in structured order, in which each follows its dominator.
  void SortBlocks(Function& function, const ControlFlow& flow);

  Function& AddFunction(std::unique_ptr<Function> function);
  // An empty block, at the end of `function`.
  BasicBlock& AddBlock(Function& function, Id label);
  Id AddLocal(Function& function, Id type, Id initializer = 0);

  void SetOperand(Instruction* inst, uint32_t operand, Id id);
  void SetOperands(Instruction* inst, Operands operands);
  // Makes it another instruction with the same result id.
  void Morph(Instruction* inst, spv::Op opcode, Operands operands);
  void SetResultType(Instruction* inst, Id type) { inst->SetResultType(type); }
  // Also moves the variable behind the declaration of `type`.
  void SetTypeOfGlobal(Instruction* variable, Id type);
  // 0 removes it.
  void SetInitializer(Instruction* variable, Id constant);
  // Removes Aligned from the memory operands of a load or a store.
  void DropAlignment(Instruction* access);
  void Replace(Id before, Id after);
  // Replaces each key, a type or a constant, with its value, also where the
  // index has no uses, and deletes it. One walk over the module.
  void ReplaceDeclarations(const IdMap<Id>& replacements);
  // The id that has replaced `id`, through any number of Replace calls; else
  // `id`.
  Id Current(Id id) const;
  // Deletes `inst` from the module. Its memory lives as long as the editor, so
  // pointers to it stay valid.
  void Kill(Instruction* inst);
  void Kill(Function& function);
  // The function's type and its calls are left to the caller.
  void KillParameter(Function& function, Instruction* parameter);
  // The block stays in its function, empty, until RemoveKilledBlocks.
  void Kill(BasicBlock& block);
  // A killed function stays in the module, empty, until this.
  void EraseKilledFunctions();
  void RemoveKilledBlocks(Function& function) { function.RemoveEmptyBlocks(); }
  void RemoveCapability(spv::Capability capability) {
    context()->RemoveCapability(capability);
  }
  void RemoveExtension(spvtools::Extension extension) {
    context()->RemoveExtension(extension);
  }

  void MarkMaybeDead(Id id) { maybe_dead_.push_back(id); }
  std::vector<Id>& maybe_dead() { return maybe_dead_; }

  // For a loop that gains a dependency between its iterations.
  void DropDependencyHints(Instruction* loop_merge);

  void SetName(Id id, const std::string& name);
  void Rename(const std::unordered_map<NameTarget, std::string>& new_names);
  // Gives the names of each key to its value.
  void MoveNames(const std::unordered_map<Id, Id>& new_targets);
  void Decorate(Id id, spv::Decoration decoration);
  // All but linkage.
  void CopyDecorations(Id from, Id to);
  // For a value that is computed again elsewhere: all but those that state
  // facts.
  void CopyDecorationsToRepeat(Id from, Id to);
  void RemoveDecoration(Id id, spv::Decoration decoration);
  void RemoveDecorations(Id id) {
    context()->get_decoration_mgr()->RemoveDecorationsFrom(id);
  }
  // Variables and parameters that hold device addresses must say if they alias.
  void DecorateIfAddress(Id declaration);

  // Makes the pass fail. The first message counts.
  void Fail(const std::string& message) {
    if (error_.empty()) error_ = message;
  }
  const std::string& error() const { return error_; }

  // Deletes the names and decorations of dead ids, and fails if the module
  // exceeds a limit of SPIR-V.
  void Finish(bool changed);

 private:
  void ReleaseOperands(const Instruction* inst);
  void CopyDecoration(const Instruction* decoration, Id to);

  void SweepAnnotations();

  std::string error_;
  ModuleIndex module_;
  Declarations declarations_;
  uint32_t first_new_id_;
  uint32_t max_id_bound_;
  IdMap<Id> replaced_;
  std::vector<Id> maybe_dead_;
  std::vector<Id> dead_ids_;
  std::vector<std::unique_ptr<Instruction>> graveyard_;
  std::vector<std::unique_ptr<Function>> dead_functions_;
};

// The first instruction after the variables of `function`.
Instruction* AfterVariables(Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_EDITOR_H_
