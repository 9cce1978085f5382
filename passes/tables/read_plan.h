// Plans how a read finds its value once the array is gone. A position is one
// combination of the row and the run-time indices. Each scalar of the result
// has a few options, and bits that are known for each position choose one.
//
//   {(x, y), (y, y), (y, x)}[i]   =>   (bit(0b110, i) ? y : x,
//                                       bit(0b100, i) ? x : y)

#ifndef SPIRV_DIRECT_PASSES_TABLES_READ_PLAN_H_
#define SPIRV_DIRECT_PASSES_TABLES_READ_PLAN_H_

#include <vector>

#include "passes/tables/rows.h"

namespace spvdirect {

// Up to this many positions, a bit's values fit in one integer constant.
constexpr size_t kMaskBits = 32;

struct ReadPlan {
  struct Component {
    // A kVaries is the constant that the table of rows has there.
    std::vector<Cell> options;
    // Into `bits`: the digits of the option's number, the lowest first.
    std::vector<size_t> digits;
  };

  // The lengths that the row, if there are several, and each run-time index
  // range over. The last is the fastest in a position.
  std::vector<uint32_t> extents;
  size_t positions = 1;
  std::vector<Component> components;
  std::vector<std::vector<bool>> bits;  // Each has a value for each position.
  // Where a scalar differs from that at the position before: all such scalars,
  // and the positions that have one.
  size_t changed_scalars = 0;
  size_t changed_positions = 0;
  bool loads_constants = false;
  // With no slot among the options, that load is the whole result.
  bool reads_slots = false;
};

ReadPlan PlanRead(const ModuleIndex& module, ScalarLayout& layout, Id type,
                  const std::vector<Row>& rows, const Pattern& pattern);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_READ_PLAN_H_
