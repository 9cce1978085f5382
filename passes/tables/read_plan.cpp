#include "passes/tables/read_plan.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "passes/tables/cost_rules.h"

namespace spvdirect {
namespace {

using Column = std::vector<Cell>;  // One scalar of the result, by position.

// The first scalar that `pattern` selects in a row, for each value of its
// run-time indices. Appends their ranges to `extents`.
std::vector<uint32_t> OffsetsOf(const ModuleIndex& module, ScalarLayout& layout,
                                Id type, const Pattern& pattern,
                                std::vector<uint32_t>& extents) {
  std::vector<uint32_t> offsets{layout.OffsetOf(type, pattern)};
  for (int32_t index : pattern) {
    const uint32_t length = module.type(type).length;
    type = module.PartType(type, index);
    if (index != kAnyIndex) continue;
    extents.push_back(length);
    std::vector<uint32_t> inner;
    for (uint32_t offset : offsets) {
      for (uint32_t i = 0; i < length; ++i)
        inner.push_back(offset + i * layout.Count(type));
    }
    offsets = std::move(inner);
  }
  return offsets;
}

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
  const std::vector<uint32_t> offsets =
      OffsetsOf(module, layout, type, pattern, plan.extents);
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
