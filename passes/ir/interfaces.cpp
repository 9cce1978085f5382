#include "passes/ir/interfaces.h"

#include <algorithm>
#include <unordered_set>

#include "passes/ir/call_graph.h"
#include "passes/ir/cloner.h"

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
      ForEachCallee(module, inst, [&](Id callee) {
        if (seen.insert(callee).second) work.push_back(callee);
      });
      inst->ForEachInId([&](const Id* operand) {
        if (tables.count(*operand)) used.insert(*operand);
      });
    });
  }
  return used;
}

}  // namespace

void DropConstFromTableReaders(const ModuleIndex& module,
                               const std::set<Id>& tables) {
  constexpr auto kConst = spv::FunctionControlMask::Const;
  const std::vector<Function*> functions = module.Functions();
  if (tables.empty() || std::none_of(functions.begin(), functions.end(),
                                     [](const Function* function) {
                                       return function->control_mask() &
                                              uint32_t(kConst);
                                     })) {
    return;
  }
  std::set<Id> lead_to_table = tables;
  for (Function* function : CallGraph(module).bottom_up()) {
    const bool reads_none =
        function->WhileEachInst([&](const Instruction* inst) {
          return inst->WhileEachInId(
              [&](const Id* id) { return !lead_to_table.count(*id); });
        });
    if (reads_none) continue;
    lead_to_table.insert(function->result_id());
    DropControl(*function, kConst);
  }
}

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
