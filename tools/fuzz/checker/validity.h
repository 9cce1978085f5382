#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_VALIDITY_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_VALIDITY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "spirv-tools/libspirv.h"

namespace spvdirect::fuzz {

// What is wrong with `module`; empty if nothing. Unless `strict`, its pointers
// may be ones that need legalizing.
std::string Invalidity(const std::vector<uint32_t>& module, spv_target_env env,
                       bool strict);

// Whether the validator accepts `module` without our workarounds for its
// faults, which other people's programs do not have.
bool IsValidAsItIs(const std::vector<uint32_t>& module, spv_target_env env);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_VALIDITY_H_
