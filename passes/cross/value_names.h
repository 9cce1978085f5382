// What to call the values of one function.

#ifndef SPIRV_DIRECT_PASSES_CROSS_VALUE_NAMES_H_
#define SPIRV_DIRECT_PASSES_CROSS_VALUE_NAMES_H_

#include <cstdint>
#include <string>

#include "passes/cross/debug_values.h"
#include "passes/cross/name_rules.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

class ValueNames {
 public:
  ValueNames(const ModuleIndex& module, const Function& function,
             const NameTable& names, NameSupply& supply);

  // The name from OpName or DebugValue, or an empty one.
  const std::string& AuthorsName(uint32_t id) const;

  // Whether the only name of `id` is a DebugValue of the same source variable
  // as `phi`.
  bool IsNewValueOf(uint32_t id, uint32_t phi) const;

  // Makes up a name that collides with nothing: from what was loaded
  // (`light_color`), else from the operation (`sum`).
  std::string Invent(const Instruction& value);

 private:
  NameSet TakenNames(const Function& function) const;
  std::string PathOf(uint32_t id) const;
  std::string TracePath(const Instruction& inst) const;
  std::string ExtendPath(const Instruction& inst) const;

  const ModuleIndex& module_;
  const NameTable& names_;
  NamesById debug_names_;
  NamesById paths_;  // Where each pointer points and each value came from.
  ScopeNamer namer_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_VALUE_NAMES_H_
