// Says which parts of its operands an instruction needs, for the parts of its
// result that are needed.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_LIVE_COMPONENTS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_LIVE_COMPONENTS_H_

#include <cstdint>

#include "passes/ir/module_index.h"

namespace spvdirect {

// A bit for each component, member or element. Longer values have all or none.
using Components = uint64_t;
constexpr Components kAllComponents = ~Components{0};

// The components of in-operand `operand` of `inst` that `live` depends on.
Components NeededOf(const ModuleIndex& module, const Instruction* inst,
                    uint32_t operand, Components live);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_LIVE_COMPONENTS_H_
