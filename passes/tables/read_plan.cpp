#include "passes/tables/read_plan.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "passes/tables/cost_rules.h"
#include "passes/tables/indices.h"

namespace spvdirect {
namespace {

using Column = std::vector<Cell>;  // One scalar of the result, by position.

// Makes all the constants one option, if there are more than `most`.
bool LoadConstants(Column& column, size_t most) {
  std::set<Id> constants;
  for (const Cell& cell : column) {
    if (cell.kind == Cell::kConstant) constants.insert(cell.id);
  }
  if (constants.size() <= most) return false;
  for (Cell& cell : column) {
    if (cell.kind == Cell::kConstant) cell = {Cell::kVaries};
  }
  return true;
}

// Options are numbered as they first appear. So components that change at the
// same positions have the same bits, which are then tested once.
ReadPlan::Component PlanComponent(const Column& column,
                                  std::map<std::vector<bool>, size_t>& bits) {
  ReadPlan::Component component;
  std::map<Cell, size_t> number_of{{Cell{}, 0}};
  for (const Cell& cell : column) {
    if (number_of.try_emplace(cell, component.options.size()).second)
      component.options.push_back(cell);
  }
  if (component.options.empty()) component.options.emplace_back();
  for (size_t weight = 1; weight < component.options.size(); weight *= 2) {
    std::vector<bool> bit;
    for (const Cell& cell : column)
      bit.push_back((number_of.at(cell) & weight) != 0);
    component.digits.push_back(
        bits.try_emplace(std::move(bit), bits.size()).first->second);
  }
  return component;
}

}  // namespace

ReadPlan PlanRead(const ModuleIndex& module, ScalarLayout& layout, Id type,
                  const std::vector<Row>& rows, const Pattern& pattern) {
  ReadPlan plan;
  if (rows.size() > 1)
    plan.extents.push_back(static_cast<uint32_t>(rows.size()));
  const Reach reach = ReachOf(module, type, pattern);
  plan.extents.insert(plan.extents.end(), reach.extents.begin(),
                      reach.extents.end());
  std::vector<uint32_t> offsets;
  for (const Pattern& part : reach.parts)
    offsets.push_back(layout.OffsetOf(type, part));
  plan.positions = rows.size() * offsets.size();

  std::vector<Column> columns(layout.Count(TypeAt(module, type, pattern)));
  for (size_t i = 0; i < columns.size(); ++i) {
    for (const Row& row : rows) {
      for (uint32_t offset : offsets) {
        columns[i].push_back(row[offset + i]);
        plan.reads_slots |= columns[i].back().kind == Cell::kSlot;
      }
    }
  }
  for (size_t at = 1; at < plan.positions; ++at) {
    const auto changed = std::count_if(
        columns.begin(), columns.end(),
        [&](const Column& column) { return column[at] != column[at - 1]; });
    plan.changed_scalars += changed;
    plan.changed_positions += changed != 0;
  }
  std::map<std::vector<bool>, size_t> bits;
  for (Column& column : columns) {
    plan.loads_constants |=
        LoadConstants(column, plan.reads_slots ? kMaxSelectedConstants : 1);
    plan.components.push_back(PlanComponent(column, bits));
  }
  plan.bits.resize(bits.size());
  for (const auto& [bit, number] : bits) plan.bits[number] = bit;
  return plan;
}

}  // namespace spvdirect
