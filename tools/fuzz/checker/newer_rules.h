#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_NEWER_RULES_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_NEWER_RULES_H_

#include <cstdint>
#include <vector>

namespace spvdirect::fuzz {

// Whether `module`, which Invalidity() accepts, also keeps the rules on
// pointers and layouts that the validator of SPIRV-Tools 2025.1 does not check.
bool KeepsNewerRules(const std::vector<uint32_t>& module);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_NEWER_RULES_H_
