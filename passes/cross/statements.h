// Cuts a function into statements, as a printer of source would: each value is
// either part of the expression that uses it, or needs a variable.

#ifndef SPIRV_DIRECT_PASSES_CROSS_STATEMENTS_H_
#define SPIRV_DIRECT_PASSES_CROSS_STATEMENTS_H_

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "passes/cross/value_names.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

// The types that a local variable can have in source: no pointers, handles,
// blocks, runtime arrays, or numbers that are only allowed in storage.
class VariableTypes {
 public:
  explicit VariableTypes(const ModuleIndex& module);

  bool Contains(uint32_t type) const { return types_.count(type) != 0; }

  // Whether `inst` is a value that is printed as a variable already.
  bool IsBinding(const Instruction& inst) const;

 private:
  std::unordered_set<uint32_t> types_;
};

// Returns the values that need a variable and have none, in function order.
std::vector<Instruction*> FindValuesToBind(const ModuleIndex& module,
                                           Function& function,
                                           const VariableTypes& types,
                                           const ValueNames& names);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_STATEMENTS_H_
