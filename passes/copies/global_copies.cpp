// If a Private array has no initializer, and each part is only ever stored one
// value, then a read gives that value or is undefined. So reads may assume the
// value, whatever the order of calls: constants become the initializer, and a
// copy of read-only memory is read from its source.

#include <map>
#include <optional>
#include <set>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"
#include "passes/copies/global_sources.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/interfaces.h"

namespace spvdirect {
namespace {

using spv::Op;

// Nullopt unless it is only loaded, stored, or passed to callees that only read
// it.
std::optional<GlobalUses> FindUses(const ModuleFacts& facts, Id variable) {
  const ModuleIndex& module = facts.module;
  GlobalUses uses;
  for (std::vector<Id> work{variable}; !work.empty();) {
    const Id pointer = work.back();
    work.pop_back();
    if (!HasKnownType(module, TracePointer(module, pointer))) return {};
    for (const Use& use : module.Uses(pointer)) {
      const Op opcode = use.user->opcode();
      if (PointerUseOf(module, use) == PointerUse::kDerives) {
        work.push_back(use.user->result_id());
      } else if (opcode == Op::OpFunctionCall) {
        const FunctionSummary* callee = facts.SummaryOf(In(use.user, 0));
        if (!callee || callee->effects[use.operand - 1].escapes ||
            !callee->effects[use.operand - 1].written.places().empty()) {
          return {};
        }
        uses.others = true;
      } else if ((opcode != Op::OpLoad && opcode != Op::OpStore) ||
                 use.operand != 0 || MemoryOperandsOf(use.user).is_volatile()) {
        return {};
      } else if (opcode == Op::OpLoad) {
        uses.loads.push_back(use);
      } else {
        uses.stores.push_back(use.user);
      }
    }
  }
  return uses;
}

Id BuildConstant(Editor& editor, Id type, const std::map<Pattern, Id>& parts,
                 Pattern& path) {
  const auto next = parts.lower_bound(path);
  if (next == parts.end() || !StartsWith(next->first, path)) {
    return editor.declarations().Null(type);
  }
  if (next->first == path) return next->second;
  std::vector<Id> members;
  for (uint32_t i = 0; i < editor.module().type(type).length; ++i) {
    path.push_back(static_cast<int32_t>(i));
    members.push_back(
        BuildConstant(editor, editor.module().PartType(type, i), parts, path));
    path.pop_back();
  }
  return editor.declarations().Composite(type, members);
}

bool MakeTable(Editor& editor, Instruction* variable, const GlobalUses& uses,
               std::unordered_set<Id>& earlier) {
  const ModuleIndex& module = editor.module();
  const Id type = module.Pointee(variable->result_id());
  Coverage coverage(module, type);
  std::map<Pattern, Id> parts;
  for (const Instruction* store : uses.stores) {
    const AccessPath path = TracePointer(module, In(store, 0));
    const Id value = In(store, 1);
    if (!module.IsConstant(value) ||
        module.OpcodeOf(value) == Op::OpSpecConstantOp ||
        KnownPrefix(path.pattern) != path.pattern) {
      return false;
    }
    const auto [part, added] = parts.try_emplace(path.pattern, value);
    if (Refuses(Check::kGlobalRewritten,
                added ? !coverage.Add(path.pattern) : part->second != value)) {
      return false;
    }
  }
  if (!coverage.complete() || parts.size() > kMaxConstituents) {
    return false;
  }
  Pattern path;
  const Id constant = BuildConstant(editor, type, parts, path);
  DefineBefore(editor, constant, variable, earlier);
  editor.SetInitializer(variable, constant);
  return true;
}

// An index may have become constant since the table was made.
bool FoldConstantReads(Editor& editor, Id constant, const GlobalUses& uses) {
  const ModuleIndex& module = editor.module();
  bool folded = false;
  for (const Use& load : uses.loads) {
    Id part = constant;
    for (int32_t index : TracePointer(module, In(load.user, 0)).pattern) {
      const bool known = index != kAnyIndex &&
                         module.OpcodeOf(part) == Op::OpConstantComposite &&
                         module.TypeOfValue(part).length != 0;
      part = known ? In(module.Def(part), index) : 0;
    }
    if (part == 0 || !load.user->IsInAList()) continue;
    editor.Replace(load.user->result_id(), part);
    folded = true;
  }
  return folded;
}

}  // namespace

bool ForwardGlobalCopies(Workspace& workspace) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = workspace.module();
  std::unordered_set<Id> earlier;
  CertainStores certain(workspace.facts);
  std::set<Id> added;
  bool changed = false;
  for (Instruction& inst : module.context()->types_values()) {
    const Id id = inst.result_id();
    earlier.insert(id);
    if (!IsPrivateArray(workspace.facts, id) || !module.HasUses(id)) continue;
    const std::optional<GlobalUses> uses = FindUses(workspace.facts, id);
    if (!uses) continue;
    if (!uses->stores.empty()) {
      const bool unread = uses->loads.empty() && !uses->others;
      if (!unread &&
          (inst.NumInOperands() > 1 ||
           (!MakeTable(editor, &inst, *uses, earlier) &&
            !ReadFromSource(workspace, id, *uses, certain, earlier, added)))) {
        continue;
      }
      Fired(Rewrite::kForwardGlobal);
      for (Instruction* store : uses->stores) editor.Kill(store);
      changed = true;
    }
    if (inst.NumInOperands() == 1 || !module.IsConstant(In(&inst, 1))) continue;
    changed |= FoldConstantReads(editor, In(&inst, 1), *uses);
    if (IsRelaxed(module, {id, {}})) continue;
    const Id table = editor.declarations().AdoptTable(id);
    if (table != id && module.TypeOf(table) == inst.type_id() &&
        module.HasUses(id)) {
      editor.Replace(id, table);
      changed = true;
    }
  }
  if (!added.empty()) UpdateEntryPointInterfaces(module, added);
  workspace.RemoveDeadCode();
  return changed;
}

}  // namespace spvdirect
