// Finds the two versions of each module.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_PAIRS_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_PAIRS_H_

#include <filesystem>
#include <vector>

#include "tools/spirv-run/comparison.h"

namespace spvdirect::run {

// Pairs two files, or the .spv files under two folders by their relative paths.
// Throws if there is no pair.
std::vector<Module> FindPairs(const std::filesystem::path& before,
                              const std::filesystem::path& after);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_PAIRS_H_
