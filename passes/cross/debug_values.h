// The names that debug information gives to values.

#ifndef SPIRV_DIRECT_PASSES_CROSS_DEBUG_VALUES_H_
#define SPIRV_DIRECT_PASSES_CROSS_DEBUG_VALUES_H_

#include <cstdint>
#include <string>
#include <unordered_map>

#include "passes/ir/module_index.h"

namespace spvdirect {

using NamesById = std::unordered_map<uint32_t, std::string>;

// For each value, the first source variable that a DebugValue says it is.
NamesById DebugValueNames(const ModuleIndex& module, const Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_DEBUG_VALUES_H_
