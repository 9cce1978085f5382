// SPIR-V's rules for logical pointers, in section 2.16.1 of its specification.
// The validator of SPIRV-Tools 2025.1 checks only a few of them, and a module
// that still needs legalizing must be an error with any release.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_POINTER_RULES_H_
#define SPIRV_DIRECT_TOOLS_COMMON_POINTER_RULES_H_

#include <cstdint>
#include <vector>

#include "spirv-direct/flags.h"

namespace spvdirect::tools {

// Describes the first illegal pointer. The validator has accepted `module`.
MaybeError CheckLogicalPointers(const std::vector<uint32_t>& module);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_POINTER_RULES_H_
