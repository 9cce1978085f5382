// If a Private array has no initializer, and each part is only ever stored one
// value, then a read gives that value or is undefined. So reads may assume the
// value, whatever the order of calls: constants become the initializer, and a
// copy of read-only memory is read from its source.

#include <iterator>
#include <map>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/layout_conversion.h"

namespace spvdirect {
namespace {

using spv::Op;

struct GlobalUses {
  std::vector<Instruction*> stores;
  std::vector<Use> loads;
  bool others = false;  // Calls that may read it, but do not write it.
};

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

// Front ends declare a variable first, and the constants for it later.
void DefineBefore(Editor& editor, Id id, Instruction* variable,
                  std::unordered_set<Id>& earlier) {
  if (!earlier.insert(id).second) return;
  Instruction* def = editor.module().Def(id);
  if (def->type_id()) DefineBefore(editor, def->type_id(), variable, earlier);
  def->ForEachInId([&](const Id* operand) {
    DefineBefore(editor, *operand, variable, earlier);
  });
  editor.MoveBefore(def, variable);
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

// The read-only memory, at constant indices, that `value` was loaded from.
std::optional<Place> FixedSourceOf(const ModuleFacts& facts, Id value) {
  const ModuleIndex& module = facts.module;
  const auto [def, inner] = TraceValue(module, value);
  if (def->opcode() != Op::OpLoad ||
      def->NumInOperands() > 1 + (MemoryOperandsOf(def).mask == 0)) {
    return {};
  }
  Place place = TracePointer(module, In(def, 0));
  place.pattern.insert(place.pattern.end(), inner.begin(), inner.end());
  const RootInfo& root = facts.aliasing.Root(place.root);
  if (!module.IsGlobalVariable(place.root) || !root.read_only() ||
      root.descriptor_array || facts.aliasing.IsVolatile(place) ||
      KnownPrefix(place.pattern) != place.pattern) {
    return {};
  }
  return place;
}

// The stores that every invocation of the entry point makes.
class CertainStores {
 public:
  explicit CertainStores(const ModuleFacts& facts) : facts_(facts) {}

  bool Contains(const Instruction* store) {
    if (!stores_) Collect();
    return stores_->count(store);
  }

 private:
  void Collect() {
    const ModuleIndex& module = facts_.module;
    stores_.emplace();
    const Id entry =
        In(&*module.context()->module()->entry_points().begin(), 1);
    std::unordered_set<Id> seen{entry};
    for (std::vector<Id> work{entry}; !work.empty();) {
      const FunctionAnalysis analysis(facts_, *module.FunctionOf(work.back()));
      work.pop_back();
      const ControlFlow& flow = analysis.flow;
      for (Point at = 0; at < flow.end() && !analysis.accesses.MayStop(0, at);
           ++at) {
        if (flow.BlockAt(at)->region != flow.BlockAt(0)->region) continue;
        const Instruction* inst = flow.At(at);
        if (inst->opcode() == Op::OpStore) stores_->insert(inst);
        if (inst->opcode() == Op::OpFunctionCall &&
            facts_.SummaryOf(In(inst, 0)) && seen.insert(In(inst, 0)).second) {
          work.push_back(In(inst, 0));
        }
      }
    }
  }

  const ModuleFacts& facts_;
  std::optional<std::unordered_set<const Instruction*>> stores_;
};

// Where the program makes no copy, a buffer may be unbound or too short.
bool IsAlwaysCopied(const ModuleIndex& module, Id variable,
                    const GlobalUses& uses, CertainStores& certain) {
  Coverage coverage(module, module.Pointee(variable));
  for (const Instruction* store : uses.stores) {
    if (certain.Contains(store))
      coverage.Add(TracePointer(module, In(store, 0)).pattern);
  }
  return coverage.complete();
}

bool ReadFromSource(Workspace& workspace, Id variable, const GlobalUses& uses,
                    CertainStores& certain) {
  const ModuleIndex& module = workspace.module();
  const auto entries = module.context()->module()->entry_points();
  // Another entry point would get the source into its interface.
  if (uses.others || std::distance(entries.begin(), entries.end()) != 1) {
    return false;
  }
  std::optional<Place> source;
  for (const Instruction* store : uses.stores) {
    const Pattern part = TracePointer(module, In(store, 0)).pattern;
    std::optional<Place> from = FixedSourceOf(workspace.facts, In(store, 1));
    if (!from || !EndsWith(from->pattern, part)) return false;
    from->pattern.resize(from->pattern.size() - part.size());
    if (Refuses(Check::kGlobalRewritten, source && *source != *from)) {
      return false;
    }
    source = from;
  }
  const Id type = TypeAt(module, module.Pointee(source->root), source->pattern);
  if (!module.LogicallyMatch(type, module.Pointee(variable))) return false;
  const spv::StorageClass storage = module.StorageOf(source->root);
  if (Refuses(Check::kNoCopyOnPath,
              storage != spv::StorageClass::Input &&
                  storage != spv::StorageClass::PushConstant &&
                  !IsAlwaysCopied(module, variable, uses, certain))) {
    return false;
  }
  std::vector<AccessPath> paths;
  for (const Use& load : uses.loads) {
    AccessPath path{*source, std::vector<Id>(source->pattern.size())};
    path.Append(TracePointer(module, In(load.user, 0)));
    for (size_t step = 0; step < path.pattern.size(); ++step) {
      if (path.pattern[step] == kAnyIndex &&
          (module.StorageOf(path.root) == spv::StorageClass::PushConstant ||
           workspace.facts.aliasing.NeedsConstantIndex(path, step))) {
        return false;
      }
    }
    if (ConversionCost(module,
                       TypeAt(module, module.Pointee(path.root), path.pattern),
                       load.user->type_id()) > kMaxLastingInstructions) {
      return false;
    }
    paths.push_back(std::move(path));
  }
  for (size_t i = 0; i < paths.size(); ++i) {
    Redirect(workspace.editor, uses.loads[i], paths[i]);
  }
  return true;
}

}  // namespace

bool ForwardGlobalCopies(Workspace& workspace) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = workspace.module();
  std::unordered_set<Id> earlier;
  CertainStores certain(workspace.facts);
  bool changed = false;
  for (Instruction& inst : module.context()->types_values()) {
    const Id id = inst.result_id();
    earlier.insert(id);
    if (!IsPrivateArray(workspace.facts, id) || !module.HasUses(id)) continue;
    const std::optional<GlobalUses> uses = FindUses(workspace.facts, id);
    if (!uses) continue;
    if (!uses->stores.empty()) {
      const bool unread = uses->loads.empty() && !uses->others;
      if (!unread && (inst.NumInOperands() > 1 ||
                      (!MakeTable(editor, &inst, *uses, earlier) &&
                       !ReadFromSource(workspace, id, *uses, certain)))) {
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
  workspace.RemoveDeadCode();
  return changed;
}

}  // namespace spvdirect
