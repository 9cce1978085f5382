// An array of structs that must stay becomes one array for each member that is
// read.
//
//   t = s; t[i].a += 1; t[j].a   =>   t_a = {s[0].a, ...}; t_a[i] += 1; t_a[j]

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"
#include "passes/ir/lineage.h"

namespace spvdirect {
namespace {

// The variable for each member that is read; 0 until it is added.
using Columns = std::map<int32_t, Id>;

std::optional<Columns> PlanColumns(CopyAnalysis& analysis, Id variable) {
  const ModuleIndex& module = analysis.module;
  const Type& array = module.type(module.Pointee(variable));
  const Id element = module.PartType(module.Pointee(variable), 0);
  if (!array.is_array() || array.length == 0 || array.holds_handle ||
      !module.type(element).is_struct() ||
      module.Def(variable)->NumInOperands() > 1) {
    return {};
  }
  Columns columns;
  const auto add_member = [&](const Use&, const Pattern& part) {
    if (!part.empty()) columns[part[0]];
    return !part.empty();
  };
  bool is_stored_whole = false;
  bool has_run_time_index = false;
  for (const Access* access : analysis.accesses.Of(variable)) {
    const Pattern& pattern = access->path.pattern;
    has_run_time_index |= !pattern.empty() && pattern[0] == kAnyIndex;
    if (access->kind == Access::kStore) {
      is_stored_whole |= pattern.empty();
    } else if (access->kind != Access::kLoad || pattern.empty()) {
      return {};
    } else if (pattern.size() > 1) {
      columns[pattern[1]];
    } else if (!AllUsesOfParts(module, access->use.user->result_id(),
                               add_member)) {
      return {};
    }
  }
  uint64_t bytes = 0;
  for (const auto& column : columns)
    bytes += module.type(module.PartType(element, column.first)).bytes;
  if (!has_run_time_index || columns.empty() ||
      columns.size() > kMaxShrunkParts ||
      !IsWorthShrinking(module.type(element).bytes, bytes) ||
      (is_stored_whole &&
       columns.size() * array.length > kMaxLastingInstructions)) {
    return {};
  }
  return columns;
}

void AddColumns(Editor& editor, Function& function, Id variable,
                Columns& columns) {
  const ModuleIndex& module = editor.module();
  const Id type = module.Pointee(variable);
  for (auto& [member, column] : columns) {
    const Place place{variable, {0, member}};
    column = editor.AddLocal(function, editor.declarations().Array(
                                           TypeAt(module, type, place.pattern),
                                           module.type(type).length));
    NoteDerived(module, {variable, {kAnyIndex, member}}, column);
    if (IsRelaxed(module, place))
      editor.Decorate(column, spv::Decoration::RelaxedPrecision);
    if (!module.Name(variable).empty()) {
      editor.SetName(column, module.Name(variable) + "_" +
                                 PlaceNames(module, place).back());
    }
  }
}

// The place in `column` of the element that `path` selects.
AccessPath InColumn(const AccessPath& path, Id column) {
  AccessPath moved{{column, {path.pattern[0]}}, {path.indices[0]}};
  moved.Append(path, 2);
  return moved;
}

// Members that are not read stay undefined.
void LoadElement(Editor& editor, const Access& load, const Columns& columns) {
  const ModuleIndex& module = editor.module();
  Instruction* inst = load.use.user;
  Builder builder(editor, inst);
  std::vector<Id> members;
  for (uint32_t i = 0; i < module.type(inst->type_id()).length; ++i) {
    const auto column = columns.find(static_cast<int32_t>(i));
    members.push_back(
        column == columns.end()
            ? editor.declarations().Undefined(
                  module.PartType(inst->type_id(), i))
            : builder.Load(builder.Pointer(InColumn(
                  TracePointer(module, In(inst, 0)), column->second))));
  }
  editor.Replace(inst->result_id(),
                 builder.Construct(inst->type_id(), members));
}

void StoreColumns(Editor& editor, const Access& store, const Columns& columns) {
  const ModuleIndex& module = editor.module();
  Instruction* inst = store.use.user;
  const AccessPath path = TracePointer(module, In(inst, 0));
  Builder builder(editor, inst);
  for (const auto& [member, column] : columns) {
    if (!path.pattern.empty()) {
      const Id value = builder.Extract(In(inst, 1), {member});
      builder.Store(builder.Pointer(InColumn(path, column)), value);
      continue;
    }
    const Id type = module.Pointee(column);
    std::vector<Id> elements(module.type(type).length);
    int32_t next = 0;
    for (Id& element : elements)
      element = builder.Extract(In(inst, 1), {next++, member});
    builder.Store(column, builder.Construct(type, elements));
  }
}

void Split(Editor& editor, CopyAnalysis& analysis, Id variable,
           Columns& columns) {
  AddColumns(editor, analysis.function, variable, columns);
  for (const Access* access : analysis.accesses.Of(variable)) {
    const Pattern& pattern = access->path.pattern;
    Instruction* inst = access->use.user;
    if (pattern.size() > 1 && columns.count(pattern[1])) {
      Redirect(editor, access->use,
               InColumn(TracePointer(analysis.module, In(inst, 0)),
                        columns[pattern[1]]));
    } else if (!access->writes) {
      LoadElement(editor, *access, columns);
    } else {
      if (pattern.size() <= 1) StoreColumns(editor, *access, columns);
      editor.Kill(inst);
    }
  }
}

}  // namespace

bool SplitElements(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  std::vector<std::pair<Id, Columns>> plans;
  for (Id variable : analysis.candidates()) {
    if (auto columns = PlanColumns(analysis, variable))
      plans.emplace_back(variable, std::move(*columns));
  }
  for (auto& [variable, columns] : plans) {
    Fired(Rewrite::kSplitElements);
    Split(workspace.editor, analysis, variable, columns);
  }
  return !plans.empty();
}

}  // namespace spvdirect
