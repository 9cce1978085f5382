#include "passes/analysis/module_facts.h"

#include <algorithm>

namespace spvdirect {
namespace {

// Each call is one access for each place, so this bounds the cost of a call.
constexpr size_t kMaxPlaces = 64;

}  // namespace

Place OutsideView(const ModuleIndex& module, const Place& place) {
  if (module.IsGlobalVariable(place.root)) return place;
  const Id type = module.TypeOf(place.root);
  return {type ? type : place.root, {}};
}

ModuleFacts::ModuleFacts(const ModuleIndex& index, bool assume_no_alias)
    : module(index), aliasing(index, assume_no_alias) {
  for (const Instruction& inst : module.context()->types_values()) {
    has_push_constant_arrays |=
        inst.opcode() == spv::Op::OpVariable &&
        module.StorageOf(inst.result_id()) == spv::StorageClass::PushConstant &&
        module.type(module.Pointee(inst.result_id())).holds_array;
  }
}

bool IsPrivateArray(const ModuleFacts& facts, Id id) {
  const ModuleIndex& module = facts.module;
  return module.OpcodeOf(id) == spv::Op::OpVariable &&
         module.StorageOf(id) == spv::StorageClass::Private &&
         module.type(module.Pointee(id)).holds_array &&
         !facts.aliasing.Root(id).is_volatile &&
         !module.Decorated(id, spv::Decoration::LinkageAttributes);
}

void ModuleFacts::Refresh(const CallGraph& calls) {
  summaries.clear();
  usage = MeasureLimitUsage(module);
  aliasing.AnalyzeParameters(calls);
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
    // One that is never written is a table, and is where it should be.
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
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Id id = parameters[i]->result_id();
    if (uniform_parameters.count(id)) uniform_parameters.insert(cloned[i]);
    aliasing.InheritParameter(cloned[i], id);
  }
}

void PlaceSet::Insert(const Place& place) {
  if (place.root != kBarrierRoot && places_.count({kUnknownRoot, {}})) return;
  if (places_.count({place.root, {}})) return;
  places_.insert({place.root, KnownPrefix(place.pattern)});
  if (places_.size() <= kMaxPlaces) return;
  std::set<Place> roots;
  for (const Place& member : places_) roots.insert({member.root, {}});
  if (roots.size() > kMaxPlaces) {
    roots = {{kUnknownRoot, {}}, {kBarrierRoot, {}}};
  }
  places_ = std::move(roots);
}

}  // namespace spvdirect
