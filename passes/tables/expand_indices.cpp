#include "passes/tables/expand_indices.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/tables/cost_rules.h"
#include "passes/tables/families.h"
#include "passes/tables/indices.h"
#include "passes/tables/scalars.h"

namespace spvdirect {
namespace {

using spv::Op;

struct IndexedAccess {
  Instruction* inst = nullptr;
  // Has kAnyIndex only for the indices to expand. Loop counters stay.
  Pattern pattern;
  Reach reach;
};

// The accesses to `variable` that are cheaper as selects.
std::vector<IndexedAccess> PlanAccesses(const ModuleIndex& module,
                                        Id variable) {
  const std::vector<Instruction*> all = LoadsAndStores(module, variable);
  // If only constants get to known places, the driver may make a table.
  if (std::all_of(all.begin(), all.end(), [&](const Instruction* inst) {
        if (inst->opcode() != Op::OpStore) return true;
        std::vector<Id> operands = TracePointer(module, In(inst, 0)).indices;
        operands.push_back(In(inst, 1));
        return MayBecomeConstant(module, std::move(operands));
      })) {
    return {};
  }
  std::vector<IndexedAccess> accesses;
  for (Instruction* inst : all) {
    if (module.type(module.Pointee(In(inst, 0))).holds_array) continue;
    AccessPath path = TracePointer(module, In(inst, 0));
    for (size_t i = 0; i < path.pattern.size(); ++i) {
      if (path.pattern[i] == kAnyIndex &&
          MayBecomeConstant(module, {path.indices[i]}))
        path.pattern[i] = 0;
    }
    Reach reach = ReachOf(module, module.Pointee(variable), path.pattern);
    const size_t fewest = inst->opcode() == Op::OpLoad ? kMinExpandedLoadParts
                                                       : kMinExpandedStoreParts;
    if (fewest <= reach.parts.size() &&
        reach.parts.size() <= kMaxExpandedParts) {
      accesses.push_back({inst, std::move(path.pattern), std::move(reach)});
    }
  }
  return accesses;
}

void Expand(Editor& editor, const IndexedAccess& access) {
  Fired(Rewrite::kExpandIndex);
  Instruction* inst = access.inst;
  AccessPath path = TracePointer(editor.module(), In(inst, 0));
  path.pattern = access.pattern;
  IndexBuilder builder(editor, inst);
  const Id position = builder.Position(path, access.reach.extents);
  for (size_t i = 0; i < path.pattern.size(); ++i) {
    if (path.pattern[i] == kAnyIndex) path.indices[i] = 0;
  }
  std::vector<Id> values;
  for (const Pattern& part : access.reach.parts) {
    const Id pointer = builder.Pointer({{path.root, part}, path.indices});
    values.push_back(builder.Load(pointer));
    if (inst->opcode() == Op::OpLoad) continue;
    const Id is_here = builder.Compare(Op::OpIEqual, position,
                                       builder.Number(values.size() - 1));
    builder.Store(pointer, builder.Select(is_here, In(inst, 1), values.back()));
  }
  if (inst->opcode() == Op::OpLoad) {
    std::vector<Id> digits;
    for (uint32_t weight = 1; weight < values.size(); weight *= 2)
      digits.push_back(builder.Test(position, weight));
    const Id value = builder.Choose(values, digits);
    editor.CopyDecorations(inst->result_id(), value);
    editor.Replace(inst->result_id(), value);
  }
  editor.Kill(inst);
  const ModuleIndex& module = editor.module();
  for (Id link = In(inst, 0); link != path.root && !module.HasUses(link);
       link = In(module.Def(link), 0)) {
    editor.Kill(module.Def(link));
  }
}

}  // namespace

bool ExpandIndices(Workspace& workspace, Function& function) {
  const ModuleIndex& module = workspace.module();
  ScalarLayout layout(module);
  std::vector<IndexedAccess> planned;
  size_t budget = kMaxExpandedPartsInFunction;
  for (const Instruction& inst : *function.begin()) {
    if (inst.opcode() != Op::OpVariable) continue;
    const Id variable = inst.result_id();
    const Id type = module.Pointee(variable);
    // One with an initializer is mostly a table, which stays in one piece.
    if (!module.type(type).holds_array || inst.NumInOperands() > 1 ||
        module.type(type).bytes > kMaxRegisterArrayBytes ||
        layout.Count(type) == 0 ||
        workspace.facts.aliasing.Root(variable).is_volatile) {
      continue;
    }
    const std::vector<IndexedAccess> accesses = PlanAccesses(module, variable);
    size_t parts = 0;
    for (const IndexedAccess& access : accesses)
      parts += access.reach.parts.size();
    if (parts > budget) continue;
    budget -= parts;
    planned.insert(planned.end(), accesses.begin(), accesses.end());
  }
  if (planned.empty()) return false;
  // Each iteration of a loop will now access every element.
  const ControlFlow flow(function);
  for (const IndexedAccess& access : planned) {
    for (Instruction* loop :
         flow.BlockAt(flow.PointOf(access.inst))->LoopMerges())
      workspace.editor.DropDependencyHints(loop);
  }
  for (const IndexedAccess& access : planned) Expand(workspace.editor, access);
  return true;
}

}  // namespace spvdirect
