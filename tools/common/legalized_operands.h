// HLSL front ends and rust-gpu emit operands that the validator rejects even
// with --before-hlsl-legalization, and that the passes repair.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_LEGALIZED_OPERANDS_H_
#define SPIRV_DIRECT_TOOLS_COMMON_LEGALIZED_OPERANDS_H_

#include <cstdint>
#include <vector>

#include "spirv-tools/libspirv.h"

namespace spvdirect::tools {

// A stand-in for `module`, only to be validated. It has no interpolation of a
// value or a copy, no ConstOffset that is computed, no access through an
// extracted pointer, and no access chain in another storage class than its
// base. Each id of `module` is still used where it was. A module that cannot be
// parsed is returned as it is.
std::vector<uint32_t> WithLegalizedOperands(const std::vector<uint32_t>& module,
                                            spv_target_env env);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_LEGALIZED_OPERANDS_H_
