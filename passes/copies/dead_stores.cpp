// Deletes dead stores, dead initializers and unused loads of candidate
// variables.

#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/debug_info.h"

namespace spvdirect {

bool DropDeadStores(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = analysis.module;
  std::vector<Instruction*> dead;
  std::vector<Instruction*> uninitialized;
  for (Id variable : analysis.candidates()) {
    const Liveness& liveness = analysis.LivenessOf(variable);
    for (const Access* access : analysis.accesses.Of(variable)) {
      Instruction* inst = access->use.user;
      if (access->kind == Access::kStore
              ? !liveness.WebOf(access)
              : access->kind == Access::kLoad &&
                    !module.HasUses(inst->result_id())) {
        dead.push_back(inst);
      }
    }
    if (module.Def(variable)->NumInOperands() > 1 &&
        !liveness.entry_is_live()) {
      uninitialized.push_back(module.Def(variable));
    }
  }
  for (Instruction* inst : dead) {
    Fired(Rewrite::kDropDeadStore);
    if (inst->opcode() == spv::Op::OpStore) DescribeStoredValue(editor, inst);
    editor.Kill(inst);
  }
  for (Instruction* variable : uninitialized)
    editor.SetInitializer(variable, 0);
  return !dead.empty() || !uninitialized.empty();
}

}  // namespace spvdirect
