// The two standards that a module is held to: strict, and tolerant of the
// pointers that the legalizing passes remove.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_VALIDATION_H_
#define SPIRV_DIRECT_TOOLS_COMMON_VALIDATION_H_

#include <cstdint>
#include <vector>

#include "source/spirv_validator_options.h"
#include "spirv-direct/flags.h"

namespace spvdirect::tools {

// Keeps the layout and limit options, and drops the pointer relaxations.
spv_validator_options_t Strict(spv_validator_options_t options);

// Adds the pointer relaxations.
spv_validator_options_t Relaxed(spv_validator_options_t options);

// Quicker than Validate, because it prepares no names for a message.
bool IsValid(const std::vector<uint32_t>& module, spv_target_env env,
             spv_validator_options_t options);

MaybeError Validate(const std::vector<uint32_t>& module, spv_target_env env,
                    spv_validator_options_t options);

// Validates with the pointer relaxations, and also allows selects, phis and
// loads of pointers, which no option of the validator does.
MaybeError ValidateApartFromPointers(std::vector<uint32_t> module,
                                     spv_target_env env,
                                     const spv_validator_options_t& options);

// The universal environment with the same version of SPIR-V.
spv_target_env WithoutVulkanRules(spv_target_env env);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_VALIDATION_H_
