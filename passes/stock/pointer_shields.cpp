#include "passes/stock/pointer_shields.h"

#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/ir/builder.h"

namespace spvdirect {
namespace {

using spv::Op;

// Whether the memory passes look for the variable behind this operand.
bool IsTracedToVariable(const Use& use) {
  switch (use.user->opcode()) {
    case Op::OpFunctionCall:
      return use.operand > 0;
    case Op::OpCopyMemory:
    case Op::OpCopyMemorySized:
      return use.operand <= 1;
    case Op::OpLoad:
    case Op::OpStore:
    case Op::OpCooperativeMatrixLoadKHR:
    case Op::OpCooperativeMatrixLoadNV:
    case Op::OpCooperativeMatrixLoadTensorNV:
      return use.operand == 0;
    default:
      return use.operand == 0 && use.user->IsAtomicWithLoad();
  }
}

// They take an address that was loaded from a variable for that variable, and
// crash on one that turns out to be undefined.
bool AccessesBareAddress(const ModuleIndex& module, const Use& use) {
  const Id pointer = In(use.user, use.operand);
  return IsTracedToVariable(use) &&
         module.StorageOf(pointer) ==
             spv::StorageClass::PhysicalStorageBuffer &&
         module.Pointee(pointer) != 0 &&
         !IsAccessChain(module.OpcodeOf(pointer));
}

bool IsUndefinedPointer(const ModuleIndex& module, Id value) {
  return module.OpcodeOf(value) == Op::OpUndef &&
         module.IsLogicalPointer(value) && module.Pointee(value) != 0;
}

// Folding a phi, a select or a copy can turn such a use into an access.
bool UsesBareUndefinedPointer(const ModuleIndex& module, const Use& use) {
  return IsUndefinedPointer(module, In(use.user, use.operand)) &&
         !IsAccessChain(use.user->opcode()) && !module.IsDebug(use.user);
}

std::vector<Use> FindUses(const ModuleIndex& module, Function& function,
                          bool (*suits)(const ModuleIndex&, const Use&)) {
  std::vector<Use> uses;
  function.ForEachInst([&](Instruction* inst) {
    for (uint32_t i = 0; i < inst->NumInOperands(); ++i) {
      if (inst->GetInOperand(i).type == SPV_OPERAND_TYPE_ID &&
          suits(module, {inst, i})) {
        uses.push_back({inst, i});
      }
    }
  });
  return uses;
}

bool IsShield(const ModuleIndex& module, const Instruction* inst) {
  return inst->opcode() == Op::OpAccessChain && inst->NumInOperands() == 1 &&
         inst->type_id() == module.TypeOf(In(inst, 0));
}

// The validator rejects an access straight through an undefined pointer.
bool UsesSpareShield(const ModuleIndex& module, const Use& use) {
  const Instruction* pointer = module.Def(In(use.user, use.operand));
  return pointer != nullptr && IsShield(module, pointer) &&
         (!IsUndefinedPointer(module, In(pointer, 0)) ||
          PointerUseOf(module, use) == PointerUse::kEscapes);
}

}  // namespace

bool ShieldPointers(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool changed = false;
  const auto shield = [&](const Use& use, Id pointer, Instruction* before) {
    editor.SetOperand(use.user, use.operand,
                      Builder(editor, before)
                          .Emit(Op::OpAccessChain, module.TypeOf(pointer),
                                {IdOperand(pointer)}));
    changed = true;
  };
  for (Function* function : module.Functions()) {
    for (const Use& use : FindUses(module, *function, AccessesBareAddress)) {
      shield(use, In(use.user, use.operand), use.user);
    }
    // Nothing may stand before a phi, so these shields open the function.
    for (const Use& use :
         FindUses(module, *function, UsesBareUndefinedPointer)) {
      const Id type = module.TypeOf(In(use.user, use.operand));
      shield(use, editor.declarations().Undefined(type),
             AfterVariables(*function));
    }
  }
  return changed;
}

bool UnshieldPointers(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool changed = false;
  for (Function* function : module.Functions()) {
    for (const Use& use : FindUses(module, *function, UsesSpareShield)) {
      const Instruction* shield = module.Def(In(use.user, use.operand));
      editor.SetOperand(use.user, use.operand, In(shield, 0));
      changed = true;
    }
  }
  return changed;
}

}  // namespace spvdirect
