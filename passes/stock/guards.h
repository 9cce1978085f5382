// Keeps a module away from known faults of the stock passes while they run.

#ifndef SPIRV_DIRECT_PASSES_STOCK_GUARDS_H_
#define SPIRV_DIRECT_PASSES_STOCK_GUARDS_H_

#include <vector>

#include "passes/workspace.h"

namespace spvdirect {

class StockGuards {
 public:
  // Each returns whether it changed the module.
  bool Raise(Workspace& workspace);
  bool Lower(Workspace& workspace);

 private:
  void HideNonWritable(Workspace& workspace);
  void SpellOutNullArrays(Editor& editor);
  void RestoreNullArrays(Editor& editor);

  std::vector<Id> non_writable_;
  std::vector<Id> null_arrays_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_GUARDS_H_
