#include "passes/cross/debug_values.h"

#include <utility>

#include "source/common_debug_info.h"

namespace spvdirect {
namespace {

constexpr uint32_t kDebugValueVariableInIdx = 2;
constexpr uint32_t kDebugValueValueInIdx = 3;
constexpr uint32_t kDebugValueIndexesInIdx = 5;
constexpr uint32_t kDebugVariableNameInIdx = 2;

// Null if the operand is missing: the validator does not check unknown versions
// of the debug set.
const Instruction* OperandDef(const ModuleIndex& module,
                              const Instruction* inst, uint32_t index) {
  if (inst == nullptr || index >= inst->NumInOperands()) return nullptr;
  return module.Def(inst->GetInOperand(index).words[0]);
}

}  // namespace

NamesById DebugValueNames(const ModuleIndex& module, const Function& function) {
  NamesById names;
  function.ForEachInst([&](const Instruction* inst) {
    // With indexes, the value is only a part of the variable.
    if (!module.IsDebug(inst, CommonDebugInfoDebugValue) ||
        inst->NumInOperands() != kDebugValueIndexesInIdx) {
      return;
    }
    const Instruction* string =
        OperandDef(module, OperandDef(module, inst, kDebugValueVariableInIdx),
                   kDebugVariableNameInIdx);
    if (string == nullptr || string->opcode() != spv::Op::OpString) return;
    std::string name = string->GetInOperand(0).AsString();
    if (name.empty()) return;
    names.emplace(inst->GetSingleWordInOperand(kDebugValueValueInIdx),
                  std::move(name));
  });
  return names;
}

}  // namespace spvdirect
