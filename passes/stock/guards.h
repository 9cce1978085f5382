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

  // Value numbering takes any two loads of an input to be equal. Set by Raise.
  bool has_volatile_input() const { return has_volatile_input_; }

 private:
  void HideNonWritable(Workspace& workspace);
  void SpellOutNullArrays(Editor& editor);
  void RestoreNullArrays(Editor& editor);

  bool has_volatile_input_ = false;
  std::vector<Id> non_writable_;
  std::vector<Id> null_arrays_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_GUARDS_H_
