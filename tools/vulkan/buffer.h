// A buffer that the host can read and write.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_BUFFER_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_BUFFER_H_

#include "tools/vulkan/device.h"
#include "tools/vulkan/job.h"

namespace spvdirect::vulkan {

// It suits every use, from a texel buffer to the source of an image.
class Buffer {
 public:
  Buffer(const Device& device, Words initial);

  VkBuffer handle() const { return handle_; }
  VkDeviceSize bytes() const { return initial_.size() * sizeof(uint32_t); }
  const Words& initial() const { return initial_; }
  Words Contents() const { return {mapped_, mapped_ + initial_.size()}; }

  // Puts the initial contents in.
  void Reset();

 private:
  Cleanup cleanup_;
  const Words initial_;
  VkBuffer handle_ = VK_NULL_HANDLE;
  uint32_t* mapped_ = nullptr;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_BUFFER_H_
