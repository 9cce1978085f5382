// If the source has run-time indices, globals remember them:
//
//   void f() { g = u.rows[i]; }        void f() { g_index = i; }
//   uint h() { return g[j]; }     =>   uint h() { return u.rows[g_index][j]; }

#include "passes/copies/global_sources.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "passes/analysis/function_analysis.h"
#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/ir/builder.h"
#include "passes/ir/layout_conversion.h"

namespace spvdirect {
namespace {

using spv::Op;

// A store to the global, and where all of the global would come from.
struct Copy {
  Instruction* store;
  AccessPath source;
};

// The read-only memory that `store` copies a part of the global from.
std::optional<Copy> CopyOf(const ModuleFacts& facts, Instruction* store) {
  const ModuleIndex& module = facts.module;
  const auto [load, inner] = TraceValue(module, In(store, 1));
  if (load->opcode() != Op::OpLoad ||
      load->NumInOperands() > 1 + (MemoryOperandsOf(load).mask == 0)) {
    return {};
  }
  AccessPath path = TracePointer(module, In(load, 0));
  path.Append({{0, inner}, std::vector<Id>(inner.size())});
  const Pattern part = TracePointer(module, In(store, 0)).pattern;
  const RootInfo& root = facts.aliasing.Root(path.root);
  if (!module.IsGlobalVariable(path.root) || !root.read_only() ||
      root.descriptor_array || facts.aliasing.IsVolatile(path) ||
      KnownPrefix(part) != part || !EndsWith(path.pattern, part) ||
      std::any_of(path.indices.begin(), path.indices.end(), [&](Id index) {
        return module.TypeOfValue(index).width > 32 && !module.Integer(index);
      })) {
    return {};
  }
  path.pattern.resize(path.pattern.size() - part.size());
  path.indices.resize(path.pattern.size());
  return Copy{store, std::move(path)};
}

// Empty unless all are from one place, apart from its run-time indices.
std::vector<Copy> FindCopies(const ModuleFacts& facts, const GlobalUses& uses) {
  std::vector<Copy> copies;
  for (Instruction* store : uses.stores) {
    const std::optional<Copy> copy = CopyOf(facts, store);
    if (!copy || Refuses(Check::kGlobalRewritten,
                         !copies.empty() && copies[0].source != copy->source)) {
      return {};
    }
    copies.push_back(*copy);
  }
  return copies;
}

bool HaveSameIndices(const AccessPath& a, const AccessPath& b) {
  for (size_t i = 0; i < a.pattern.size(); ++i) {
    if (a.pattern[i] == kAnyIndex && a.indices[i] != b.indices[i]) return false;
  }
  return true;
}

// One set of indices describes the global only if it is always replaced at
// once: by a run of stores in one block, with nothing between them that could
// see it half done. Returns one store of each run, or nothing.
std::vector<Copy> FindRuns(const ModuleIndex& module, Id variable,
                           const std::vector<Copy>& copies) {
  std::unordered_map<const Instruction*, const Copy*> left;
  for (const Copy& copy : copies) left[copy.store] = &copy;
  std::vector<Copy> runs;
  for (const Copy& copy : copies) {
    if (!left.count(copy.store)) continue;
    const auto continues = [&](const Instruction* inst) {
      if (inst == nullptr) return false;
      const auto other = left.find(inst);
      if (other != left.end())
        return HaveSameIndices(copy.source, other->second->source);
      return module.IsDebug(inst) || TakesPart(inst) ||
             IsAccessChain(inst->opcode()) ||
             (inst->opcode() == Op::OpLoad &&
              !module.PointsToOwnMemory(In(inst, 0)));
    };
    const Instruction* inst = copy.store;
    while (continues(inst->PreviousNode())) inst = inst->PreviousNode();
    Coverage coverage(module, module.Pointee(variable));
    for (; continues(inst); inst = inst->NextNode()) {
      if (left.erase(inst))
        coverage.Add(TracePointer(module, In(inst, 0)).pattern);
    }
    if (Refuses(Check::kGlobalHalfCopied, !coverage.complete())) return {};
    runs.push_back(copy);
  }
  return runs;
}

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

bool CanRead(const ModuleFacts& facts, const Place& source, const Use& load) {
  const ModuleIndex& module = facts.module;
  Place place = source;
  const Pattern part = TracePointer(module, In(load.user, 0)).pattern;
  place.pattern.insert(place.pattern.end(), part.begin(), part.end());
  for (size_t step = 0; step < place.pattern.size(); ++step) {
    if (place.pattern[step] == kAnyIndex &&
        (module.StorageOf(place.root) == spv::StorageClass::PushConstant ||
         facts.aliasing.NeedsConstantIndex(place, step))) {
      return false;
    }
  }
  return ConversionCost(
             module, TypeAt(module, module.Pointee(place.root), place.pattern),
             load.user->type_id()) <= kMaxLastingInstructions;
}

// Adds a global that each of `copies` stores its index number `step` to.
Id RememberIndex(Editor& editor, Id variable, const std::vector<Copy>& copies,
                 size_t step, std::unordered_set<Id>& earlier) {
  Fired(Rewrite::kRememberGlobalIndex);
  const ModuleIndex& module = editor.module();
  Declarations& declarations = editor.declarations();
  constexpr auto kStorage = spv::StorageClass::Private;
  const Id type = declarations.Pointer(kStorage, declarations.Unsigned());
  const Id zero = declarations.Integer(declarations.Unsigned(), 0);
  Instruction* global = module.Def(variable);
  DefineBefore(editor, type, global, earlier);
  DefineBefore(editor, zero, global, earlier);
  const Operands operands{
      {SPV_OPERAND_TYPE_STORAGE_CLASS, {uint32_t(kStorage)}}, IdOperand(zero)};
  const Id index =
      editor.InsertAsIs(editor.New(Op::OpVariable, type, operands), global)
          ->result_id();
  if (!module.Name(variable).empty())
    editor.SetName(index, module.Name(variable) + "_index");
  for (const Copy& copy : copies)
    Builder(editor, copy.store).Store(index, copy.source.indices[step]);
  return index;
}

}  // namespace

void CertainStores::Collect() {
  const ModuleIndex& module = facts_.module;
  stores_.emplace();
  const Id entry = In(&*module.context()->module()->entry_points().begin(), 1);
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

bool ReadFromSource(Workspace& workspace, Id variable, const GlobalUses& uses,
                    CertainStores& certain, std::unordered_set<Id>& earlier,
                    std::set<Id>& added) {
  const ModuleIndex& module = workspace.module();
  const ModuleFacts& facts = workspace.facts;
  const auto entries = module.context()->module()->entry_points();
  // Another entry point would get the source into its interface.
  if (uses.others || std::distance(entries.begin(), entries.end()) != 1) {
    return false;
  }
  std::vector<Copy> copies = FindCopies(facts, uses);
  if (copies.empty()) return false;
  const Place source = copies[0].source;
  const Id type = TypeAt(module, module.Pointee(source.root), source.pattern);
  if (!module.LogicallyMatch(type, module.Pointee(variable))) return false;
  if (KnownPrefix(source.pattern) != source.pattern) {
    // What the entry point uses alone is a local, and has had its turn.
    if (facts.entry_locals.count(variable) || !facts.has_room_for_globals())
      return false;
    copies = FindRuns(module, variable, copies);
    if (copies.empty()) return false;
  }
  const spv::StorageClass storage = module.StorageOf(source.root);
  if (Refuses(Check::kNoCopyOnPath,
              storage != spv::StorageClass::Input &&
                  storage != spv::StorageClass::PushConstant &&
                  !IsAlwaysCopied(module, variable, uses, certain)) ||
      !std::all_of(uses.loads.begin(), uses.loads.end(), [&](const Use& load) {
        return CanRead(facts, source, load);
      })) {
    return false;
  }

  Editor& editor = workspace.editor;
  std::vector<Id> indices(source.pattern.size());
  for (size_t step = 0; step < indices.size(); ++step) {
    if (source.pattern[step] != kAnyIndex) continue;
    indices[step] = RememberIndex(editor, variable, copies, step, earlier);
    added.insert(indices[step]);
  }
  for (const Use& load : uses.loads) {
    AccessPath path{source, indices};
    for (Id& index : path.indices) {
      if (index) index = Builder(editor, load.user).Load(index);
    }
    path.Append(TracePointer(module, In(load.user, 0)));
    Redirect(editor, load, path);
  }
  return true;
}

}  // namespace spvdirect
