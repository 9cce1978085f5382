// Branches that compare one integer with small constants, and store constants,
// are one fill with a patch for each value of that key. The branches are then
// not needed to choose the row.
//
//   if (k == 0) a = A; else if (k <= 2) a = B; else a = C;
//     =>   a = {A, B, B, C}[min(k, 3)]

#ifndef SPIRV_DIRECT_PASSES_TABLES_KEYED_FILLS_H_
#define SPIRV_DIRECT_PASSES_TABLES_KEYED_FILLS_H_

#include <optional>
#include <vector>

#include "passes/tables/fills.h"

namespace spvdirect {

// Selections on one key, nested or one after another.
struct KeyedRegion {
  Id key = 0;
  const Block* header = nullptr;  // Of the first selection.
  const Block* merge = nullptr;   // Of the last.
};

// The largest such region whose selections directly surround `block`.
std::optional<KeyedRegion> KeyedRegionAround(FunctionAnalysis& analysis,
                                             const Block* block);

// `stores` are in order, and are all the accesses to their array in `region`.
std::optional<Fill> ReadKeyedFill(FunctionAnalysis& analysis,
                                  FillReader& reader, const KeyedRegion& region,
                                  const std::vector<Instruction*>& stores);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_KEYED_FILLS_H_
