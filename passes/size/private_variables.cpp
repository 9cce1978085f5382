#include "passes/size/private_variables.h"

#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/ir/builder.h"
#include "passes/ir/memory_operands.h"

namespace spvdirect {
namespace {

using spv::Op;

struct PlainAccesses {
  std::vector<Instruction*> loads;
  std::vector<Instruction*> stores;
};

// Returns false if the variable has a use that is no plain load or store.
bool CollectAccesses(const ModuleIndex& module, Id variable,
                     PlainAccesses& accesses) {
  std::vector<Id> pointers{variable};
  for (size_t next = 0; next < pointers.size(); ++next) {
    for (const Use& use : module.Uses(pointers[next])) {
      const Op opcode = use.user->opcode();
      if (use.operand != 0) return false;
      if (IsAccessChain(opcode)) {
        pointers.push_back(use.user->result_id());
      } else if ((opcode == Op::OpLoad || opcode == Op::OpStore) &&
                 !HasVolatileOperands(use.user)) {
        (opcode == Op::OpLoad ? accesses.loads : accesses.stores)
            .push_back(use.user);
      } else {
        return false;
      }
    }
  }
  return true;
}

// The constant that the initializer and all stores give to the whole variable,
// or 0. A load before the first store is undefined, so it may see that too.
Id OnlyValue(const ModuleIndex& module, const Instruction& variable,
             const PlainAccesses& accesses) {
  Id value = variable.NumInOperands() > 1 ? In(&variable, 1) : 0;
  for (const Instruction* store : accesses.stores) {
    if (In(store, 0) != variable.result_id() ||
        (value != 0 && value != In(store, 1)))
      return 0;
    value = In(store, 1);
  }
  return module.IsConstant(value) ? value : 0;
}

// Returns false, and changes nothing, if a load has a run-time index.
bool ReplaceLoads(Editor& editor, const std::vector<Instruction*>& loads,
                  Id variable, Id constant) {
  const ModuleIndex& module = editor.module();
  std::vector<Pattern> parts;
  for (const Instruction* load : loads) {
    const AccessPath path = TracePointer(module, In(load, 0));
    if (path.root != variable) return false;
    Id type = module.TypeOf(constant);
    for (int32_t index : path.pattern) {
      if (!module.type(type).surely_has(index)) return false;
      type = module.PartType(type, index);
    }
    parts.push_back(path.pattern);
  }
  for (size_t i = 0; i < loads.size(); ++i) {
    editor.Morph(
        loads[i], Op::OpCopyObject,
        {IdOperand(Builder(editor, loads[i]).Extract(constant, parts[i]))});
  }
  return true;
}

bool FoldVariable(Editor& editor, const Instruction& variable) {
  const ModuleIndex& module = editor.module();
  const Id id = variable.result_id();
  PlainAccesses accesses;
  if (module.IsVolatileOrCoherent(id) ||
      module.Decorated(id, spv::Decoration::LinkageAttributes) ||
      !CollectAccesses(module, id, accesses) ||
      (accesses.loads.empty() && accesses.stores.empty())) {
    return false;
  }
  if (!accesses.loads.empty()) {
    const Id constant = OnlyValue(module, variable, accesses);
    const Type& type = module.TypeOfValue(constant);
    if (constant == 0 || type.holds_handle || type.holds_storage_only ||
        !ReplaceLoads(editor, accesses.loads, id, constant))
      return false;
  }
  Fired(Rewrite::kPromoteVariable);
  for (Instruction* store : accesses.stores) editor.Kill(store);
  return true;
}

}  // namespace

bool FoldPrivateVariables(Editor& editor) {
  bool changed = false;
  for (const Instruction& inst : editor.context()->types_values()) {
    if (inst.opcode() == Op::OpVariable &&
        editor.module().PointsToOwnMemory(inst.result_id()))
      changed |= FoldVariable(editor, inst);
  }
  return changed;
}

}  // namespace spvdirect
