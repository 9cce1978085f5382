// The stock --strip-debug deletes the global instructions of a debug
// information set, and leaves those in functions, which refer to them. The
// result is invalid, and SPIRV-Tools 2026.3 crashes while it writes it.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_STRIP_DEBUG_SET_H_
#define SPIRV_DIRECT_TOOLS_COMMON_STRIP_DEBUG_SET_H_

#include "spirv-tools/optimizer.hpp"

namespace spvdirect::tools {

// Deletes all of each debug set. Unlike --strip-nonsemantic, it keeps
// debugPrintf and what reflection reads.
spvtools::Optimizer::PassToken CreateStripDebugSetPass();

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_STRIP_DEBUG_SET_H_
