// Refuses the shapes on which SPIRV-Tools would run for minutes or hours.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_LIMITS_H_
#define SPIRV_DIRECT_TOOLS_COMMON_LIMITS_H_

#include <cstdint>
#include <vector>

#include "spirv-direct/flags.h"

namespace spvdirect::tools {

// Levels of structs, arrays and pointers in one type.
constexpr uint32_t kMaxTypeDepth = 512;
// Parts of one type, with nested structs written out and an array counted once.
constexpr uint32_t kMaxTypeParts = 1 << 20;
// Functions in one chain of calls.
constexpr uint32_t kMaxCallChain = 4096;
// Levels of structured control flow, as SPIR-V itself limits them, and how many
// of those may be loops.
constexpr uint32_t kMaxConstructDepth = 1023;
constexpr uint32_t kMaxLoopDepth = 256;

// `module` is a header and whole instructions, valid or not.
MaybeError CheckLimits(const std::vector<uint32_t>& module);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_LIMITS_H_
