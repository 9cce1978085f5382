// Keeps a module away from known faults of the stock passes while they run.

#ifndef SPIRV_DIRECT_PASSES_STOCK_GUARDS_H_
#define SPIRV_DIRECT_PASSES_STOCK_GUARDS_H_

#include <vector>

#include "passes/stock/hazards.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// The validator lets a function have several DebugFunctionDefinitions, but the
// stock passes assert that it has one. Returns whether any went.
bool DropRepeatedDebugDefinitions(Editor& editor);

// The stock passes put other ids in place of parameters, results of calls and
// loads of locals, and drop their decorations. Where such a resource is
// NonUniform, a copy of it says so too. Returns whether there was one.
bool ShieldNonUniformResources(Editor& editor);

class StockGuards {
 public:
  // Each returns whether it changed the module.
  bool Shield(Workspace& workspace);
  bool Raise(Workspace& workspace);
  // Undoes both.
  bool Lower(Workspace& workspace);

  // As Raise found them.
  const VolatileLoads& volatile_loads() const { return volatile_loads_; }

 private:
  void HideNonWritable(Workspace& workspace);

  VolatileLoads volatile_loads_;
  bool has_shields_ = false;
  std::vector<Id> non_writable_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_GUARDS_H_
