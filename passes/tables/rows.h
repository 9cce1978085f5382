// Lists the contents that an array can have where it is read. Each is a row of
// its table, and each fill chooses a row whatever came before. A fill of only
// a part has rows if the rest is the same on all paths, or is undefined.

#ifndef SPIRV_DIRECT_PASSES_TABLES_ROWS_H_
#define SPIRV_DIRECT_PASSES_TABLES_ROWS_H_

#include <functional>
#include <optional>
#include <vector>

#include "passes/tables/families.h"
#include "passes/tables/fills.h"

namespace spvdirect {

using Row = std::vector<Cell>;  // By offset.

struct Rows {
  struct NumberedFill : Fill {
    // The row for its first patch. Empty if no read depends on that.
    std::optional<uint32_t> first_row;
  };

  std::vector<Row> rows;
  std::vector<NumberedFill> fills;
  std::vector<Id> slot_types;
};

using AnalysisOf = std::function<FunctionAnalysis&(Function&)>;

std::optional<Rows> FindRows(const Family& family, ScalarLayout& layout,
                             const AnalysisOf& analysis_of);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_ROWS_H_
