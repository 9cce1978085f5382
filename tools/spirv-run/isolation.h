// Keeps a driver that crashes or hangs away from the rest of a comparison.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_ISOLATION_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_ISOLATION_H_

#include <cstdint>
#include <functional>

#include "nlohmann/json.hpp"

namespace spvdirect::run {

// Calls `work` in a child process, and returns what it returned. Throws
// vulkan::Error if it throws, crashes or takes over `seconds`.
//
// The caller must not have loaded a driver, whose threads a child would lack.
nlohmann::json Isolated(uint64_t seconds,
                        const std::function<nlohmann::json()>& work);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_ISOLATION_H_
