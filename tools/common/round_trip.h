#ifndef SPIRV_DIRECT_TOOLS_COMMON_ROUND_TRIP_H_
#define SPIRV_DIRECT_TOOLS_COMMON_ROUND_TRIP_H_

#include <cstdint>
#include <vector>

#include "spirv-tools/libspirv.h"

namespace spvdirect::tools {

// True if `output` is what an optimizer with no pass makes of `input`. That
// need not be `input`: it writes line information anew, with fresh ids.
bool IsRoundTripOf(const std::vector<uint32_t>& input,
                   const std::vector<uint32_t>& output, spv_target_env env);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_ROUND_TRIP_H_
