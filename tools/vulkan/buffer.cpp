#include "tools/vulkan/buffer.h"

#include <algorithm>
#include <utility>

namespace spvdirect::vulkan {

Buffer::Buffer(const Device& device, Words initial)
    : initial_(std::move(initial)) {
  VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  info.size = bytes();
  info.usage =
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
      VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  handle_ = cleanup_.Create(device.handle(), "create a buffer", info,
                            vkCreateBuffer, vkDestroyBuffer);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle(), handle_, &needs);
  const VkMemoryAllocateFlagsInfo addressable{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
      VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo allocation{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addressable, needs.size,
      device.MemoryType(needs.memoryTypeBits,
                        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                            VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)};
  VkDeviceMemory memory =
      cleanup_.Create(device.handle(), "allocate a buffer", allocation,
                      vkAllocateMemory, vkFreeMemory);
  Check(vkBindBufferMemory(device.handle(), handle_, memory, 0),
        "bind a buffer");
  void* mapped = nullptr;
  Check(vkMapMemory(device.handle(), memory, 0, VK_WHOLE_SIZE, 0, &mapped),
        "map a buffer");
  mapped_ = static_cast<uint32_t*>(mapped);
}

void Buffer::Reset() { std::copy(initial_.begin(), initial_.end(), mapped_); }

}  // namespace spvdirect::vulkan
