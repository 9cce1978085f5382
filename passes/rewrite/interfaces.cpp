#include "passes/rewrite/interfaces.h"

#include <unordered_set>

namespace spvdirect {
namespace {

constexpr uint32_t kFirstInterfaceOperand = 3;

std::set<Id> TablesUsedFrom(const ModuleIndex& module, Id entry,
                            const std::set<Id>& tables) {
  std::set<Id> used;
  std::unordered_set<Id> seen{entry};
  for (std::vector<Id> work{entry}; !work.empty();) {
    const Function* function = module.FunctionOf(work.back());
    work.pop_back();
    function->ForEachInst([&](const Instruction* inst) {
      if (inst->opcode() == spv::Op::OpFunctionCall &&
          seen.insert(In(inst, 0)).second) {
        work.push_back(In(inst, 0));
      }
      inst->ForEachInId([&](const Id* operand) {
        if (tables.count(*operand)) used.insert(*operand);
      });
    });
  }
  return used;
}

}  // namespace

void UpdateEntryPointInterfaces(const ModuleIndex& module,
                                const std::set<Id>& tables) {
  for (Instruction& entry : module.context()->module()->entry_points()) {
    std::set<Id> missing;
    if (!tables.empty() && module.VersionAtLeast(1, 4)) {
      missing = TablesUsedFrom(module, In(&entry, 1), tables);
    }
    Instruction::OperandList operands;
    for (uint32_t i = 0; i < entry.NumInOperands(); ++i) {
      if (i >= kFirstInterfaceOperand) {
        missing.erase(In(&entry, i));
        if (!module.Def(In(&entry, i))->IsInAList()) continue;
      }
      operands.push_back(entry.GetInOperand(i));
    }
    for (Id table : missing) operands.push_back({SPV_OPERAND_TYPE_ID, {table}});
    entry.SetInOperands(std::move(operands));
  }
}

}  // namespace spvdirect
