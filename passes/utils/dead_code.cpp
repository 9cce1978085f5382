#include "passes/utils/dead_code.h"

#include <iterator>
#include <set>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/ir/debug_info.h"

namespace spvdirect {
namespace {

using spv::Op;

bool IsUnusedValue(const ModuleFacts& facts, const Instruction* inst) {
  const ModuleIndex& module = facts.module;
  const Id id = inst->result_id();
  if (inst->type_id() == 0 || inst->opcode() == Op::OpUndef ||
      module.IsConstant(id) || module.HasUses(id)) {
    return false;
  }
  if (inst->opcode() == Op::OpFunctionCall) {
    const FunctionSummary* callee = facts.SummaryOf(In(inst, 0));
    return callee && callee->removable;
  }
  if (inst->opcode() == Op::OpLoad &&
      facts.aliasing.IsVolatile(TracePointer(module, In(inst, 0)))) {
    return false;
  }
  if (IsAccessChain(inst->opcode()) && !module.DebugUses(id).empty() &&
      LocatesDebugValue(module, inst)) {
    return false;
  }
  return BehaviorOf(module, inst) <= Behavior::kReadsImage;
}

bool IsDeletable(const ModuleFacts& facts, Id variable) {
  const RootInfo& info = facts.aliasing.Root(variable);
  return (info.storage == spv::StorageClass::Function && !info.is_volatile) ||
         IsPrivateArray(facts, variable);
}

void RemoveIfNeverRead(Editor& editor, Instruction* variable) {
  const ModuleIndex& module = editor.module();
  std::vector<Instruction*> pointers{variable};
  std::vector<Instruction*> stores;
  for (size_t next = 0; next < pointers.size(); ++next) {
    const bool only_written =
        module.AllUses(pointers[next]->result_id(), [&](const Use& use) {
          const PointerUse how = PointerUseOf(module, use);
          if (how == PointerUse::kDerives) pointers.push_back(use.user);
          const bool plain_store = how == PointerUse::kWrites &&
                                   use.user->opcode() == Op::OpStore &&
                                   !MemoryOperandsOf(use.user).is_volatile();
          if (plain_store) stores.push_back(use.user);
          return plain_store || how == PointerUse::kDerives;
        });
    if (!only_written) return;
  }
  for (Instruction* store : stores) {
    if (!store->IsInAList()) continue;
    DescribeStoredValue(editor, store);
    editor.Kill(store);
  }
  for (auto pointer = pointers.rbegin(); pointer != pointers.rend();
       ++pointer) {
    if ((*pointer)->IsInAList()) editor.Kill(*pointer);
  }
}

}  // namespace

bool RemoveDeadCode(Editor& editor, const ModuleFacts& facts) {
  const ModuleIndex& module = editor.module();
  std::vector<Id>& work = editor.maybe_dead();
  // Variables wait until the worklist is empty, since each check walks all
  // their uses.
  std::set<Id> variables;
  bool deleted_global = false;
  while (!work.empty() || !variables.empty()) {
    if (work.empty()) {
      Instruction* variable =
          module.Def(variables.extract(std::prev(variables.end())).value());
      if (!variable->IsInAList()) continue;
      RemoveIfNeverRead(editor, variable);
      deleted_global |=
          !variable->IsInAList() &&
          module.StorageOf(variable->result_id()) == spv::StorageClass::Private;
      continue;
    }
    const Id id = work.back();
    work.pop_back();
    if (Function* function = module.FunctionOf(id)) {
      if (!module.HasUses(id) && !IsExternal(module, id)) {
        editor.Kill(*function);
      }
      continue;
    }
    Instruction* inst = module.Def(id);
    if (inst == nullptr || !inst->IsInAList()) continue;
    if (inst->opcode() == Op::OpVariable) {
      if (IsDeletable(facts, id)) variables.insert(id);
    } else if (IsUnusedValue(facts, inst)) {
      editor.Kill(inst);
    } else if (IsAccessChain(inst->opcode())) {
      // The chain's remaining uses may all be stores, which leaves its variable
      // dead.
      const Id root = TracePointer(module, id).root;
      if (module.OpcodeOf(root) == Op::OpVariable) work.push_back(root);
    }
  }
  return deleted_global;
}

}  // namespace spvdirect
