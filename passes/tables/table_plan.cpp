#include "passes/tables/table_plan.h"

#include <algorithm>
#include <utility>

#include "passes/tables/cost_rules.h"
#include "passes/tables/indices.h"

namespace spvdirect {
namespace {

using spv::Op;

// Whether `load` has a run-time index, or copies an array to where it may get
// one. Without such a load, a driver keeps each scalar in a register.
bool MayBeIndexed(const ModuleIndex& module, const Instruction* load) {
  const Pattern pattern = TracePointer(module, In(load, 0)).pattern;
  if (KnownPrefix(pattern) != pattern) return true;
  return module.type(load->type_id()).holds_array &&
         !module.AllUses(load->result_id(), [&](const Use& use) {
           const Op opcode = use.user->opcode();
           return opcode != Op::OpFunctionCall && opcode != Op::OpReturnValue &&
                  (opcode != Op::OpStore ||
                   !module.PointsToOwnMemory(In(use.user, 0)));
         });
}

bool IsFeasible(const ModuleIndex& module, const Instruction* load,
                const ReadPlan& read) {
  if (!read.reads_slots) return true;
  return !module.type(load->type_id()).holds_array &&
         read.bits.size() <= kMaskBits &&
         std::all_of(read.components.begin(), read.components.end(),
                     [](const ReadPlan::Component& component) {
                       return component.options.size() <= kMaxOptions;
                     });
}

uint64_t CostWithTable(const ReadPlan& read) {
  uint64_t cost = read.loads_constants ? kLoadCost : 0;
  if (read.bits.empty()) return cost;
  cost += read.extents.size() + kBitTestCost * read.bits.size();
  if (read.positions > kMaskBits) cost += kLoadCost;
  for (const ReadPlan::Component& component : read.components)
    cost += component.options.size() - 1;
  return cost;
}

// In registers, each further element takes a comparison, and a select for each
// scalar. With one row the driver sees which neighbours are equal, but its
// binary search still needs about two comparisons for each change.
uint64_t CostWithArray(const ReadPlan& read, size_t rows, bool in_scratch) {
  if (in_scratch) return kLoadCost;
  if (rows == 1) return 2 * read.changed_positions + read.changed_scalars;
  return (read.positions / rows - 1) * (read.components.size() + 1);
}

bool RepeatsValues(const ReadPlan& read) {
  return std::any_of(read.components.begin(), read.components.end(),
                     [&](const ReadPlan::Component& component) {
                       return component.options.size() < read.positions;
                     });
}

bool IsCheaper(const ModuleIndex& module, const TablePlan& plan,
               const std::vector<const Instruction*>& loads) {
  // A driver makes the same table of one row of constants.
  if (plan.rows.size() == 1 && plan.slot_types.empty()) return true;
  const bool in_scratch =
      module.type(plan.family->type).bytes > kMaxRegisterArrayBytes;
  uint64_t with_array = 0;
  uint64_t with_table = plan.rows.size() - 1;
  for (const Fill& fill : plan.fills) {
    for (const Patch& patch : fill.patches) {
      if (in_scratch) {
        with_array += kScratchStoreCost * patch.size();
      } else if (plan.rows.size() > 1) {
        with_array += patch.size();
      }
    }
  }
  for (const Instruction* load : loads) {
    const AccessPath& path = plan.load_paths.at(load);
    const ReadPlan& read = plan.reads.at(path.pattern);
    // A read at a counter is free once its loop is unrolled, and selects might
    // make the loop too large for that.
    const bool gains_nothing =
        read.reads_slots && !in_scratch &&
        (!RepeatsValues(read) || MayBecomeConstant(module, path.indices));
    if (!gains_nothing)
      with_array += CostWithArray(read, plan.rows.size(), in_scratch);
    with_table += CostWithTable(read);
  }
  return with_table < with_array;
}

}  // namespace

std::optional<TablePlan> PlanTable(const ModuleIndex& module,
                                   const Family& family, ScalarLayout& layout,
                                   const AnalysisOf& analysis_of) {
  std::vector<const Instruction*> loads;
  for (const Family::Member& member : family.members)
    loads.insert(loads.end(), member.loads.begin(), member.loads.end());
  if (std::none_of(loads.begin(), loads.end(), [&](const Instruction* load) {
        return MayBeIndexed(module, load);
      })) {
    return {};
  }
  std::optional<Rows> rows = FindRows(family, layout, analysis_of);
  if (!rows) return {};

  TablePlan plan{std::move(*rows), &family};
  for (const Instruction* load : loads) {
    const AccessPath& path = plan.load_paths[load] =
        TracePointer(module, In(load, 0));
    const Pattern& pattern = path.pattern;
    const auto [read, is_new] = plan.reads.try_emplace(pattern);
    if (is_new)
      read->second = PlanRead(module, layout, family.type, plan.rows, pattern);
    if (!IsFeasible(module, load, read->second)) return {};
  }
  if (!IsCheaper(module, plan, loads)) return {};

  for (const Family::Member& member : family.members) {
    const ControlFlow& flow = analysis_of(*member.function).flow;
    for (const Instruction* store : member.stores) {
      for (Instruction* loop : flow.BlockAt(flow.PointOf(store))->LoopMerges())
        plan.loops.push_back(loop);
    }
  }
  return plan;
}

}  // namespace spvdirect
