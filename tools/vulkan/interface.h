// What a compute module needs from its host.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_INTERFACE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_INTERFACE_H_

#include <vulkan/vulkan.h>

#include <map>
#include <string>
#include <vector>

#include "tools/vulkan/job.h"

namespace spvdirect::vulkan {

struct Interface {
  // The length that a runtime array of descriptors gets.
  static constexpr uint32_t kRuntimeDescriptors = 4;

  std::vector<std::string> entry_points;  // The compute ones.
  // By set, then by binding. A set that nothing uses is empty.
  std::vector<std::map<uint32_t, VkDescriptorSetLayoutBinding>> sets;
};

// Throws Error for a damaged module, and for descriptors other than buffers and
// texel buffers.
Interface ReadInterface(const Words& module);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_INTERFACE_H_
