// Finds out how images and samplers are used. Their types do not tell: any
// sampler may compare depths or sample integers, and each needs other settings.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_SAMPLING_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_SAMPLING_H_

#include <cstdint>
#include <set>

#include "tools/vulkan/declarations.h"

namespace spvdirect::vulkan {

// The ids that lead to such a use, variables among them.
struct Sampling {
  std::set<uint32_t> compares_depth;
  std::set<uint32_t> samples_integers;
};

Sampling FindSampling(const Declarations& module);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_SAMPLING_H_
