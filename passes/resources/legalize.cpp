// Promotion and the pointer passes remove the simple cases. For the rest, a
// round analyzes what each resource may be, clones the callees that get
// different ones, turns the resources into numbers, and rebuilds each use.

#include "passes/resources/legalize.h"

#include <optional>

#include "passes/ir/block_editing.h"
#include "passes/ir/verifier.h"
#include "passes/pointers/pointers.h"
#include "passes/resources/clone_callees.h"
#include "passes/resources/decoding.h"
#include "passes/resources/descriptor_arrays.h"
#include "passes/resources/entry_points.h"
#include "passes/resources/leftovers.h"
#include "passes/scalar/promote.h"
#include "passes/scalar/resources.h"
#include "passes/utils/safety_limit.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: a variable that is left then holds codes.
constexpr int kMaxResourcePromotions = 4;
// Work limits. Past them a callee tells its arguments apart by their codes.
constexpr int kMaxCloneRounds = 64;
constexpr uint64_t kMaxClonedForResources = 200000;
// Each round removes one level of pointers to resources.
constexpr int kLegalizeRoundLimit = 1024;

template <typename Step>
void ForEachBody(const ModuleIndex& module, Step step) {
  for (Function* function : module.Functions()) {
    if (!function->IsDeclaration()) step(*function);
  }
}

void PromoteInFunction(Editor& editor, Function& function,
                       const ResourceTypes& types) {
  const ModuleIndex& module = editor.module();
  std::vector<std::pair<Id, std::string>> loads;
  bool has_holder = false;
  function.ForEachInst([&](const Instruction* inst) {
    has_holder |= inst->opcode() == Op::OpVariable &&
                  types.PointsToHolder(inst->result_id());
    if (inst->opcode() == Op::OpLoad && types.PointsToHolder(In(inst, 0))) {
      loads.emplace_back(inst->result_id(),
                         module.Name(TracePointer(module, In(inst, 0)).root));
    }
  });
  if (!has_holder) return;
  // Promotion would split an array that is to stand for its source.
  const auto is_candidate = [&](Id variable) {
    return !module.IsGlobalVariable(variable) &&
           types.PointsToHolder(variable) &&
           !types.HoldsWholeArray(module.Pointee(variable)) &&
           !module.IsVolatileOrCoherent(variable);
  };
  // Promoting one variable may show that another carries no index out of a
  // loop.
  for (int round = 0; round < kMaxResourcePromotions; ++round) {
    if (!PromoteVariables(editor, function, is_candidate)) break;
  }
  for (const auto& [load, name] : loads) {
    const Id value = editor.Current(load);
    if (module.OpcodeOf(value) == Op::OpPhi && module.Name(value).empty())
      editor.SetName(value, name);
  }
}

void Promote(Workspace& workspace, const std::set<Id>& whole_arrays) {
  const ResourceTypes types(workspace.module(), whole_arrays);
  ForEachBody(workspace.module(), [&](Function& function) {
    RemoveUnreachableBlocks(workspace.editor, function);
    PromoteInFunction(workspace.editor, function, types);
  });
}

void RedirectPointers(Workspace& workspace) {
  ForEachBody(workspace.module(), [&](Function& function) {
    if (!MergePointerIndices(workspace, function)) workspace.Flatten(function);
  });
  workspace.RemoveDeadCode();
  SpecializePointerArguments(workspace, Arguments::kAll);
}

void EncodeAndDecode(Workspace& workspace, const ResourceTypes& types,
                     uint64_t& clone_budget) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = editor.module();
  std::optional<ResourceFlow> flow(std::in_place, module, types);
  for (int round = 0; round < kMaxCloneRounds && !flow->obstacle() &&
                      CloneForResources(workspace, *flow, clone_budget);
       ++round) {
    flow.emplace(module, types);
  }
  if (flow->obstacle()) return Report(editor, *flow->obstacle());

  std::unordered_set<Id> declarations;
  const auto note = [&](const Instruction* inst) {
    if (module.IsDeclaration(inst->result_id()) &&
        flow->Carries(inst->result_id()))
      declarations.insert(inst->result_id());
  };
  for (const Instruction& inst : editor.context()->types_values()) note(&inst);
  for (const Function* function : module.Functions())
    function->ForEachParam(note);

  const ResourceCodes codes(editor, *flow);
  const EncodedResources encoded = EncodeResources(editor, types, *flow, codes);
  const std::vector<UsePlan> plans = PlanResourceUses(editor, encoded);
  if (workspace.failed()) return;
  DecodeResources(editor, codes, encoded, plans);
  ForEachBody(module, [&](Function& function) {
    RemoveUnreachableBlocks(editor, function);
  });
  DeleteUnreadCodes(workspace, declarations);
  VerifyIfDebugging(module, "legalize-resources");
}

}  // namespace

bool StoresOrChoosesResources(const ModuleIndex& module) {
  return !ResourceTypes(module, {}).empty();
}

void PromoteResourceVariables(Workspace& workspace) {
  Promote(workspace, FindWholeArrays(workspace.module()));
}

bool LegalizeResources(Workspace& workspace) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = editor.module();
  if (workspace.failed()) return false;
  if (!StoresOrChoosesResources(module))
    return DeleteResourceAggregateTypes(editor, /*only_for_structs=*/true);

  ForEachBody(module, [&](Function& function) {
    RemoveUnreachableBlocks(editor, function);
  });
  uint64_t clone_budget = kMaxClonedForResources;
  AccessResourcesPlainly(editor);
  const std::set<Id> whole_arrays = FindWholeArrays(module);
  IndexArraysAtSource(editor, whole_arrays);
  SafetyLimit limit(*editor.context(), "rounds of legalizing resources",
                    kLegalizeRoundLimit);
  while (!workspace.failed() && limit.Allows()) {
    workspace.RemoveDeadCode();
    Promote(workspace, whole_arrays);
    ResolveSourceCasts(editor);
    RedirectPointers(workspace);
    // Only the elements of a flat array can get a branch each.
    FlattenDescriptorArrays(workspace, /*may_wait=*/true);
    const ResourceTypes types(module, whole_arrays);
    if (workspace.failed() || types.empty()) break;
    SeparateEntryPoints(workspace, types, clone_budget);
    EncodeAndDecode(workspace, types, clone_budget);
  }
  if (workspace.failed()) return true;
  // A new branch may have come between a handle and its use.
  ForEachBody(module,
              [&](Function& function) { LocalizeResources(editor, function); });
  workspace.RemoveDeadCode();
  DeleteResourceAggregateTypes(editor, /*only_for_structs=*/false);
  return true;
}

}  // namespace spvdirect
