// Tells which variables a function has to itself.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_OWN_VARIABLES_H_
#define SPIRV_DIRECT_PASSES_SCALAR_OWN_VARIABLES_H_

#include <unordered_set>

#include "passes/ir/module_index.h"

namespace spvdirect {

class OwnVariables {
 public:
  // A snapshot of who uses the Private variables.
  explicit OwnVariables(const ModuleIndex& module);

  // True for a Function variable, and for a Private one in an entry point if
  // only entry points use it: there it starts anew, and no callee sees it.
  // False for what is Volatile.
  bool Contains(const Function& function, Id variable) const;

 private:
  const ModuleIndex& module_;
  std::unordered_set<Id> uncalled_entry_points_;
  std::unordered_set<Id> shared_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_OWN_VARIABLES_H_
