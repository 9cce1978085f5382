// Rough estimates of what code costs once a driver has compiled it for a GPU
// with scalar lanes.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_DRIVER_COSTS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_DRIVER_COSTS_H_

#include <cstddef>

#include "passes/ir/module_index.h"

namespace spvdirect {

// In operations on one number. Moving the parts of a composite takes none.
size_t WorkOf(const ModuleIndex& module, const Instruction* inst);

// The 32-bit registers that hold `value`; none for a constant or a logical
// pointer.
size_t RegistersOf(const ModuleIndex& module, Id value);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_DRIVER_COSTS_H_
