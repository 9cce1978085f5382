// An image with one view of all of it. It is always in the general layout.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_IMAGE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_IMAGE_H_

#include <cstddef>
#include <vector>

#include "tools/vulkan/buffer.h"
#include "tools/vulkan/device.h"
#include "tools/vulkan/interface.h"

namespace spvdirect::vulkan {

class Image {
 public:
  // A sampled image has all mip levels, and any other has one. An attachment
  // has the viewport's size.
  Image(const Device& device, const ImageType& type, VkImageUsageFlags usage);

  const ImageType& type() const { return type_; }
  VkImageView view() const { return view_; }
  bool is_writable() const;

  // The size of a buffer for its texels: by level, then by layer, slice and
  // row.
  size_t words() const { return (bytes_ + 3) / sizeof(uint32_t); }

  // No copy can fill a multisampled image, so that is cleared to the first
  // texel of `texels`.
  void RecordUpload(VkCommandBuffer commands, const Buffer& texels) const;
  void RecordDownload(VkCommandBuffer commands, const Buffer& texels) const;

 private:
  void Allocate(const Device& device);
  void LayOutLevels(VkExtent3D extent);

  const ImageType type_;
  const VkImageUsageFlags usage_;
  Cleanup cleanup_;
  VkImage image_ = VK_NULL_HANDLE;
  VkImageView view_ = VK_NULL_HANDLE;
  VkImageSubresourceRange whole_{};
  std::vector<VkBufferImageCopy> levels_;
  size_t bytes_ = 0;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_IMAGE_H_
