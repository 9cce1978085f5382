#ifndef SPIRV_DIRECT_PASSES_UTILS_KNOWN_DEBUG_VERSION_H_
#define SPIRV_DIRECT_PASSES_UTILS_KNOWN_DEBUG_VERSION_H_

#include <memory>

#include "source/opt/pass.h"

namespace spvdirect {

// SPIRV-Tools 2025.1 attaches scopes and lines to instructions only for version
// 100 of the debug set. Returns a pass that shows `pass` any later version as
// that one.
std::unique_ptr<spvtools::opt::Pass> WithKnownDebugVersion(
    std::shared_ptr<spvtools::opt::Pass> pass);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_KNOWN_DEBUG_VERSION_H_
