#include "passes/analysis/module_facts.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace spvdirect {
ModuleFacts::ModuleFacts(const ModuleIndex& index, bool assume_no_alias)
    : module(index), aliasing(index, assume_no_alias) {}

bool IsPrivateArray(const ModuleFacts& facts, Id id) {
  const ModuleIndex& module = facts.module;
  return module.OpcodeOf(id) == spv::Op::OpVariable &&
         module.StorageOf(id) == spv::StorageClass::Private &&
         module.type(module.Pointee(id)).holds_array &&
         !facts.aliasing.Root(id).is_volatile &&
         !module.Decorated(id, spv::Decoration::LinkageAttributes);
}

std::vector<Id> ModuleFacts::Refresh(const CallGraph& calls) {
  usage = MeasureLimitUsage(module);
  aliasing.AnalyzeParameters(calls);
  FindEntryLocals();
  std::vector<Id> changed;
  for (Function* function : calls.top_down()) {
    std::vector<uint32_t> context = CallingContextOf(*function);
    if (std::exchange(calling_contexts_[function->result_id()], context) !=
        context) {
      changed.push_back(function->result_id());
    }
  }
  return changed;
}

std::vector<uint32_t> ModuleFacts::CallingContextOf(Function& function) const {
  const Id id = function.result_id();
  std::vector<uint32_t> context{HasOneCall(module, id)};
  for (const Instruction* parameter : Parameters(function)) {
    if (module.StorageOf(parameter->result_id()) == spv::StorageClass::Max)
      continue;
    const RootInfo& root = aliasing.Root(parameter->result_id());
    context.insert(context.end(), {root.owned, root.is_volatile});
  }
  if (!IsEntryPoint(module, id)) return context;
  for (const auto& [variable, owner] : entry_locals) {
    if (owner == id) context.push_back(variable);
  }
  return context;
}

void ModuleFacts::FindEntryLocals() {
  entry_locals.clear();
  const auto globals = module.context()->types_values();
  if (std::none_of(globals.begin(), globals.end(),
                   [&](const Instruction& inst) {
                     return IsPrivateArray(*this, inst.result_id());
                   })) {
    return;
  }
  for (const Instruction& entry : module.context()->module()->entry_points()) {
    const Id function = In(&entry, 1);
    std::unordered_map<Id, size_t> uses;
    std::vector<Id> written;
    module.FunctionOf(function)->ForEachInst([&](const Instruction* inst) {
      if (module.IsDebug(inst)) return;
      inst->ForEachInId([&](const Id* operand) {
        if (module.IsGlobalVariable(*operand)) ++uses[*operand];
      });
      if (inst->opcode() == spv::Op::OpStore) {
        written.push_back(TracePointer(module, In(inst, 0)).root);
      }
    });
    // An array that is never written is a constant table, which should stay
    // global.
    for (Id variable : written) {
      const auto counted = uses.extract(variable);
      if (counted && IsPrivateArray(*this, variable) &&
          !module.HasUses(function) &&
          counted.mapped() == module.Uses(variable).size()) {
        entry_locals[variable] = function;
      }
    }
  }
}

void ModuleFacts::InheritParameters(Function& original,
                                    const std::vector<Id>& cloned) {
  const std::vector<Instruction*> parameters = Parameters(original);
  assert(cloned.size() == parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Id id = parameters[i]->result_id();
    if (uniform_parameters.count(id)) uniform_parameters.insert(cloned[i]);
    aliasing.InheritParameter(cloned[i], id);
  }
}

}  // namespace spvdirect
