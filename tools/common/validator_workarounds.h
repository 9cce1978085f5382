// The validator of SPIRV-Tools 2025.1 refuses some debug information that
// glslang writes and that later validators accept. That of 2026.3 crashes on
// some while it reports another fault.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_VALIDATOR_WORKAROUNDS_H_
#define SPIRV_DIRECT_TOOLS_COMMON_VALIDATOR_WORKAROUNDS_H_

#include <cstdint>
#include <vector>

namespace spvdirect::tools {

// Returns a module to validate in place of `module`, which DecodeModule gave.
// It is empty if `module` will do.
std::vector<uint32_t> WithValidatorWorkarounds(
    const std::vector<uint32_t>& module);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_VALIDATOR_WORKAROUNDS_H_
