#include "passes/scalar/own_variables.h"

#include "passes/analysis/statistics.h"

namespace spvdirect {

OwnVariables::OwnVariables(const ModuleIndex& module) : module_(module) {
  for (const Instruction& entry : module.context()->module()->entry_points()) {
    if (!module.HasUses(In(&entry, 1)))
      uncalled_entry_points_.insert(In(&entry, 1));
  }
  const auto add = [&](const Instruction& user) {
    if (module.IsDebug(&user)) return;
    ForEachIdOperand(&user, [&](uint32_t, Id id) {
      if (module.IsGlobalVariable(id)) shared_.insert(id);
    });
  };
  for (const Instruction& global : module.context()->types_values())
    add(global);
  for (const Function* function : module.Functions()) {
    if (uncalled_entry_points_.count(function->result_id())) continue;
    for (const BasicBlock& block : *function) {
      for (const Instruction& inst : block) add(inst);
    }
  }
}

bool OwnVariables::Contains(const Function& function, Id variable) const {
  if (module_.OpcodeOf(variable) != spv::Op::OpVariable ||
      !module_.PointsToOwnMemory(variable) ||
      module_.IsVolatileOrCoherent(variable)) {
    return false;
  }
  return !module_.IsGlobalVariable(variable) ||
         (!module_.Decorated(variable, spv::Decoration::LinkageAttributes) &&
          !Refuses(Check::kSharedPrivate,
                   shared_.count(variable) ||
                       !uncalled_entry_points_.count(function.result_id())));
}

}  // namespace spvdirect
