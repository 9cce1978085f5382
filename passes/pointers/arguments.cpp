// Turns pointer arguments into indices. It visits callers first, so that all
// calls of a function are final when it is cloned.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/source_location.h"
#include "passes/ir/verifier.h"
#include "passes/origins/specializer.h"
#include "passes/pointers/pointers.h"

namespace spvdirect {
namespace {

using spv::StorageClass;

// Shapes can multiply at each level of calls.
uint64_t CloneLimit(const ModuleIndex& module) {
  constexpr uint64_t kFreeInstructions = 200000;
  constexpr uint64_t kMaxGrowth = 8;
  uint64_t instructions = 0;
  for (const Function* function : module.Functions()) {
    instructions += InstructionCount(module, *function);
  }
  return std::max(kFreeInstructions, kMaxGrowth * instructions);
}

// The rules of the specification's section 2.16.1, for logical pointers.
bool IsLegal(const ModuleIndex& module, Id argument, Id parameter) {
  const auto has = [&](spv::Capability capability) {
    return module.context()->get_feature_mgr()->HasCapability(capability);
  };
  if (module.TypeOf(argument) != module.TypeOf(parameter)) return false;
  switch (module.StorageOf(parameter)) {
    case StorageClass::UniformConstant:
      // Such an array is about to lose its rows.
      return module.type(module.Pointee(argument)).depth == 0 ||
             !IsDescriptorMatrix(module, TracePointer(module, argument).root);
    case StorageClass::StorageBuffer:
      return has(spv::Capability::VariablePointersStorageBuffer);
    case StorageClass::Workgroup:
      return has(spv::Capability::VariablePointers) ||
             module.IsDeclaration(argument);
    case StorageClass::Function:
    case StorageClass::Private:
    case StorageClass::AtomicCounter:
    case StorageClass::TileImageEXT:
      return module.IsDeclaration(argument);
    default:
      return false;
  }
}

bool IsWanted(const ModuleIndex& module, Id argument, Id parameter,
              Arguments which) {
  const StorageClass storage = module.StorageOf(argument);
  return !IsLegal(module, argument, parameter) ||
         (which == Arguments::kAll && (storage == StorageClass::StorageBuffer ||
                                       storage == StorageClass::Workgroup));
}

bool CanRebuild(const ModuleIndex& module, const AccessPath& path,
                Id parameter) {
  const StorageClass storage = module.StorageOf(path.root);
  const Id type = TypeAt(module, module.Pointee(path.root), path.pattern);
  // The accesses would lose a qualifier that only the parameter has.
  if (!module.HasQualifiersOf(path.root, parameter)) return false;
  return module.LogicallyMatch(type, module.Pointee(parameter)) &&
         (module.IsGlobalVariable(path.root) ||
          (module.IsDeclaration(path.root) &&
           (storage == StorageClass::Function ||
            storage == StorageClass::Private ||
            (storage == StorageClass::Workgroup && !path.pattern.empty()))));
}

std::vector<CallPlan> PlanCalls(const ModuleIndex& module, OriginPool& pool,
                                Function& callee, Arguments which) {
  const std::vector<Instruction*> parameters = Parameters(callee);
  std::vector<CallPlan> plans;
  for (Instruction* call : CallsTo(module, callee.result_id())) {
    CallPlan plan{call};
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      const Id parameter = parameters[i]->result_id();
      const Id argument = In(call, i + 1);
      if (!module.IsLogicalPointer(parameter) ||
          !module.IsLogicalPointer(argument) ||
          !IsWanted(module, argument, parameter, which)) {
        continue;
      }
      const AccessPath path = TracePointer(module, argument);
      if (CanRebuild(module, path, parameter)) {
        plan.bindings.push_back({i, Binding::kPointer, pool.Memory(path)});
      }
    }
    if (!plan.bindings.empty()) plans.push_back(std::move(plan));
  }
  return plans;
}

// An uncalled function gets no clones, so a parameter that is illegal, or that
// keeps VariablePointers alive, can only be removed by deleting the function.
bool IsUncalledAndIllegal(const ModuleIndex& module, Function& function) {
  const Id id = function.result_id();
  if (module.HasUses(id) || IsExternal(module, id)) return false;
  const std::vector<Instruction*> parameters = Parameters(function);
  return std::any_of(
      parameters.begin(), parameters.end(), [&](const Instruction* parameter) {
        const Id pointer = parameter->result_id();
        return module.IsLogicalPointer(pointer) &&
               IsWanted(module, pointer, pointer, Arguments::kAll);
      });
}

}  // namespace

bool SpecializePointerArguments(Workspace& workspace, Arguments which) {
  const ModuleIndex& module = workspace.module();
  const CallGraph graph(module);
  const uint64_t cloned_before = workspace.cloner.instructions_cloned();
  uint64_t limit = 0;
  bool changed = false;
  for (Function* callee : graph.top_down()) {
    const Id id = callee->result_id();
    if (!module.FunctionOf(id) || callee->IsDeclaration() ||
        graph.IsRecursive(id)) {
      continue;
    }
    if (which == Arguments::kAll && IsUncalledAndIllegal(module, *callee)) {
      workspace.editor.Kill(*callee);
      workspace.RemoveDeadCode();
      changed = true;
      continue;
    }
    OriginPool pool(module);
    const std::vector<CallPlan> plans = PlanCalls(module, pool, *callee, which);
    if (plans.empty()) continue;
    if (limit == 0) limit = CloneLimit(module);
    const std::vector<Variant> variants =
        GroupCalls(module, workspace.facts.aliasing, pool, plans);
    if (workspace.cloner.instructions_cloned() - cloned_before +
            variants.size() * InstructionCount(module, *callee) >
        limit) {
      workspace.Fail(
          "function " + QuotedName(module, id) + " needs " +
          std::to_string(variants.size()) +
          " clones for its pointer arguments, which passes the limit of " +
          std::to_string(limit) + " cloned instructions");
      return changed;
    }
    for (const Variant& variant : variants) {
      if (variant.CountParameters() > kMaxParameters) {
        workspace.Fail("function " + QuotedName(module, id) + " needs " +
                       std::to_string(variant.CountParameters()) +
                       " parameters for its pointer arguments, which exceeds "
                       "SPIR-V's limit of " +
                       std::to_string(kMaxParameters));
        return true;
      }
      Fired(Rewrite::kSpecializePointer);
      Function& clone = Specialize(workspace.editor, workspace.facts,
                                   workspace.cloner, *callee, variant);
      // The inputs of a select or phi of parameters may now have one root.
      if (!MergePointerIndices(workspace, clone)) workspace.Flatten(clone);
      VerifyIfDebugging(module, clone, "specialize-pointer-arguments");
    }
    workspace.RemoveDeadCode();
    changed = true;
  }
  return changed;
}

void CheckPointerArguments(Workspace& workspace) {
  const ModuleIndex& module = workspace.module();
  for (Function* callee : module.Functions()) {
    const std::vector<Instruction*> parameters = Parameters(*callee);
    for (const Instruction* call : CallsTo(module, callee->result_id())) {
      for (uint32_t i = 0; i < parameters.size(); ++i) {
        const Id parameter = parameters[i]->result_id();
        if (!module.IsLogicalPointer(parameter) ||
            IsLegal(module, In(call, i + 1), parameter)) {
          continue;
        }
        const std::string cause =
            callee->IsDeclaration() ? "the function is imported"
            : CallGraph(module).IsRecursive(callee->result_id())
                ? "the function is recursive"
                : "it cannot be traced to one variable, or to an index that is "
                  "uniform where it must be";
        return workspace.Fail(
            "cannot make the pointer argument for parameter " +
            QuotedName(module, parameter) + " of function " +
            QuotedName(module, callee->result_id()) + " legal" +
            DescribeLocation(module, call) + ": " + cause);
      }
    }
  }
}

}  // namespace spvdirect
