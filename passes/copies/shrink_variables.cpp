// A copy that must stay keeps only the parts that are read.
//
//   t = s; t.a[i] = 1; t.a[j]   =>   t_a = s.a; t_a[i] = 1; t_a[j]
//
// A short array that a loop fills, and that is read only at constant indices,
// becomes one variable for each element that is read.
//
//   for (i...) t[i] = x; t[2]   =>   for (i...) t_2 = i == 2 ? x : t_2; t_2

#include <algorithm>
#include <cassert>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"
#include "passes/ir/lineage.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

// Whether `store` can be a select for each of the parts that it may write.
bool CanSelect(CopyAnalysis& analysis, const Access& store,
               const PartSet& parts) {
  const ModuleIndex& module = analysis.module;
  const Pattern& pattern = store.path.pattern;
  const auto last_index =
      pattern.rend() - std::find(pattern.rbegin(), pattern.rend(), kAnyIndex);
  const Id type = module.Pointee(store.path.root);
  size_t count = 0;
  uint64_t bytes = 0;
  for (const Pattern& part : parts.Within(KnownPrefix(pattern))) {
    const Id held = TypeAt(module, type, part);
    if (!PatternsOverlap(part, pattern)) continue;
    bytes += module.type(held).bytes;
    ++count;
    if (!IsSelectable(module, held) ||
        static_cast<ptrdiff_t>(part.size()) < last_index) {
      return false;
    }
  }
  return count <= kMaxSelectedParts && bytes <= kMaxSelectedBytes &&
         analysis.loops.SweepOf(store);
}

std::optional<PartSet> PlanParts(CopyAnalysis& analysis, Id variable,
                                 bool only_structs) {
  const ModuleIndex& module = analysis.module;
  const AccessList& accesses = analysis.accesses.Of(variable);
  PartSet parts;
  for (const Access* access : accesses) {
    if (access->kind != Access::kLoad && access->kind != Access::kStore) {
      return {};
    }
    if (!access->writes) parts.Insert(KnownPrefix(access->path.pattern));
  }
  // A run-time index needs its whole array, if any of that is read.
  bool selects = false;
  for (bool grew = true; grew;) {
    grew = selects = false;
    for (const Access* access : accesses) {
      const Pattern prefix = KnownPrefix(access->path.pattern);
      if (prefix.size() == access->path.pattern.size() ||
          parts.Container(prefix) || parts.Within(prefix).empty()) {
        continue;
      }
      if (CanSelect(analysis, *access, parts)) {
        selects = true;
        continue;
      }
      parts.Insert(prefix);
      grew = true;
    }
  }
  const Id type = module.Pointee(variable);
  if (only_structs && (selects || !module.type(type).is_struct())) {
    return {};
  }
  const std::vector<Pattern> kept = parts.Within({});
  uint64_t bytes = 0;
  for (const Pattern& part : kept) {
    const Id part_type = TypeAt(module, type, part);
    if (part_type == 0) return {};
    bytes += module.type(part_type).bytes;
  }
  const bool has_constant_shape =
      std::all_of(kept.begin(), kept.end(), [&](const Pattern& part) {
        Id outer = type;
        return std::all_of(part.begin(), part.end(), [&](int32_t index) {
          return module
                     .type(std::exchange(outer, module.PartType(outer, index)))
                     .length != 0;
        });
      });
  if (kept.size() > kMaxShrunkParts || !has_constant_shape ||
      parts.Container({}) ||
      (!selects && !IsWorthShrinking(module.type(type).bytes, bytes))) {
    return {};
  }
  return parts;
}

std::map<Pattern, Id> AddVariables(Editor& editor, CopyAnalysis& analysis,
                                   Id variable, const PartSet& parts) {
  const ModuleIndex& module = analysis.module;
  const Instruction* def = module.Def(variable);
  std::map<Pattern, Id> variables;
  for (const Pattern& part : parts.Within({})) {
    const Id added = editor.AddLocal(
        analysis.function, TypeAt(module, module.Pointee(variable), part));
    variables[part] = added;
    NoteDerived(module, {variable, part}, added);
    if (IsRelaxed(module, {variable, part})) {
      editor.Decorate(added, spv::Decoration::RelaxedPrecision);
    }
    std::string name;
    for (const std::string& piece : PlaceNames(module, {variable, part})) {
      name += (name.empty() ? "" : "_") + piece;
    }
    if (!module.Name(variable).empty()) editor.SetName(added, name);
    if (def->NumInOperands() == 1) continue;
    OriginAnalysis& origins = analysis.origins(OriginAnalysis::kFarthest);
    const Origin* initial = origins.pool().Value(In(def, 1));
    for (int32_t index : part) {
      initial = origins.Project(initial, origins.pool().Literal(index));
    }
    Instruction* start = AfterVariables(analysis.function);
    const Id value = Materializer(editor, nullptr)
                         .Value(initial, module.Pointee(added), start);
    if (module.IsConstant(value)) {
      editor.SetInitializer(module.Def(added), value);
    } else {
      Builder(editor, start).Store(added, value);
    }
  }
  return variables;
}

void StorePart(Editor& editor, const Access& store, const Pattern& part,
               Id variable) {
  const ModuleIndex& module = editor.module();
  Declarations& declarations = editor.declarations();
  const AccessPath& path = store.path;
  Builder builder(editor, store.use.user);
  const size_t shared = std::min(part.size(), path.pattern.size());
  Id value = builder.Extract(
      In(store.use.user, 1),
      {part.begin() + static_cast<ptrdiff_t>(shared), part.end()});
  AccessPath inner{{variable, {}}};
  inner.Append(path, shared);
  const Id pointer = builder.Pointer(inner);
  for (size_t i = 0; i < shared; ++i) {
    if (path.pattern[i] != kAnyIndex) continue;
    const Id wanted =
        declarations.Integer(module.TypeOf(path.indices[i]), part[i]);
    const Id hit = builder.Emit(spv::Op::OpIEqual, declarations.Bool(),
                                IdOperands({path.indices[i], wanted}));
    value = builder.Select(hit, value, builder.Load(pointer));
  }
  builder.Store(pointer, value);
}

void Shrink(Editor& editor, CopyAnalysis& analysis, Id variable,
            const PartSet& parts) {
  const std::map<Pattern, Id> variables =
      AddVariables(editor, analysis, variable, parts);
  for (const Access* access : analysis.accesses.Of(variable)) {
    const Pattern& pattern = access->path.pattern;
    Instruction* inst = access->use.user;
    if (const Pattern* part = parts.Container(pattern)) {
      AccessPath path{{variables.at(*part), {}}};
      path.Append(access->path, part->size());
      Redirect(editor, access->use, path);
      continue;
    }
    assert(access->kind == Access::kStore && "each load is inside one part");
    for (const Pattern& part : parts.Within(KnownPrefix(pattern))) {
      if (PatternsOverlap(part, pattern)) {
        StorePart(editor, *access, part, variables.at(part));
      }
    }
    // The selects read what the iteration before has written.
    if (KnownPrefix(pattern) != pattern) {
      for (Instruction* loop :
           analysis.flow.BlockAt(access->point)->LoopMerges()) {
        editor.DropDependencyHints(loop);
      }
    }
    editor.Kill(inst);
  }
}

bool ShrinkCandidates(CopyWorkspace& workspace, CopyAnalysis& analysis,
                      bool only_structs) {
  Editor& editor = workspace.editor;
  std::vector<std::pair<Id, PartSet>> plans;
  for (Id variable : analysis.candidates()) {
    if (auto parts = PlanParts(analysis, variable, only_structs)) {
      plans.emplace_back(variable, std::move(*parts));
    }
  }
  for (const auto& [variable, parts] : plans) {
    Fired(Rewrite::kShrinkVariable);
    Shrink(editor, analysis, variable, parts);
  }
  return !plans.empty();
}

}  // namespace

bool ShrinkStructs(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return ShrinkCandidates(workspace, analysis, /*only_structs=*/true);
}

bool ShrinkVariables(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return ShrinkCandidates(workspace, analysis, /*only_structs=*/false);
}

}  // namespace spvdirect
