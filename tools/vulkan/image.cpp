#include "tools/vulkan/image.h"

#include <algorithm>

#include "tools/vulkan/draw_state.h"

namespace spvdirect::vulkan {
namespace {

// Several texels then fall on each pixel, so that a derivative picks a level.
constexpr uint32_t kSize = 4 * kViewportSize;
constexpr uint32_t kVolumeSize = 16;  // Of 3D images and cubes.
constexpr uint32_t kArrayLength = 4;
constexpr uint32_t kCubeFaces = 6;

struct Shape {
  VkImageType type;
  VkImageViewType view;
  VkExtent3D extent;
};

Shape ShapeOf(const ImageType& image, bool is_attachment) {
  const bool arrayed = image.is_arrayed;
  switch (image.dim) {
    case spv::Dim::Dim1D:
      return {VK_IMAGE_TYPE_1D,
              arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D,
              {kSize, 1, 1}};
    case spv::Dim::Dim3D:
      return {VK_IMAGE_TYPE_3D,
              VK_IMAGE_VIEW_TYPE_3D,
              {kVolumeSize, kVolumeSize, kVolumeSize}};
    case spv::Dim::Cube:
      return {VK_IMAGE_TYPE_2D,
              arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE,
              {kVolumeSize, kVolumeSize, 1}};
    default: {
      const uint32_t size = is_attachment ? kViewportSize : kSize;
      return {VK_IMAGE_TYPE_2D,
              arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
              {size, size, 1}};
    }
  }
}

}  // namespace

Image::Image(const Device& device, const ImageType& type,
             VkImageUsageFlags usage)
    : type_(type), usage_(usage) {
  const bool is_sampled = usage == VK_IMAGE_USAGE_SAMPLED_BIT;
  const bool is_cube = type.dim == spv::Dim::Cube;
  const Shape shape =
      ShapeOf(type, !is_sampled && usage != VK_IMAGE_USAGE_STORAGE_BIT);
  whole_.aspectMask = type.format.handle == kDepthFormat.handle
                          ? VK_IMAGE_ASPECT_DEPTH_BIT
                          : VK_IMAGE_ASPECT_COLOR_BIT;
  whole_.layerCount =
      (type.is_arrayed ? kArrayLength : 1) * (is_cube ? kCubeFaces : 1);
  whole_.levelCount = 1;
  if (is_sampled && !type.is_multisampled) {
    while (shape.extent.width >> whole_.levelCount) ++whole_.levelCount;
  }
  LayOutLevels(shape.extent);

  VkImageCreateInfo info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO};
  if (is_cube) info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  info.imageType = shape.type;
  info.format = type.format.handle;
  info.extent = shape.extent;
  info.mipLevels = whole_.levelCount;
  info.arrayLayers = whole_.layerCount;
  info.samples =
      type.is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
  info.usage =
      usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  device.RequireSupport(info);
  image_ = cleanup_.Create(device.handle(), "create an image", info,
                           vkCreateImage, vkDestroyImage);
  Allocate(device);

  VkImageViewCreateInfo view{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO};
  view.image = image_;
  view.viewType = shape.view;
  view.format = info.format;
  view.subresourceRange = whole_;
  view_ = cleanup_.Create(device.handle(), "create an image view", view,
                          vkCreateImageView, vkDestroyImageView);
}

bool Image::is_writable() const {
  return usage_ != VK_IMAGE_USAGE_SAMPLED_BIT &&
         usage_ != VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
}

void Image::LayOutLevels(VkExtent3D extent) {
  for (uint32_t level = 0; level < whole_.levelCount; ++level) {
    VkBufferImageCopy& copy = levels_.emplace_back();
    copy.bufferOffset = bytes_;
    copy.imageSubresource = {whole_.aspectMask, level, 0, whole_.layerCount};
    copy.imageExtent = extent;
    bytes_ += size_t{extent.width} * extent.height * extent.depth *
              whole_.layerCount * type_.format.texel_bytes;
    for (uint32_t* size : {&extent.width, &extent.height, &extent.depth}) {
      *size = std::max(*size / 2, 1U);
    }
  }
}

void Image::Allocate(const Device& device) {
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle(), image_, &needs);
  const VkMemoryAllocateInfo allocation{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
      device.MemoryType(needs.memoryTypeBits, /*needed=*/0)};
  VkDeviceMemory memory =
      cleanup_.Create(device.handle(), "allocate an image", allocation,
                      vkAllocateMemory, vkFreeMemory);
  Check(vkBindImageMemory(device.handle(), image_, memory, 0), "bind an image");
}

void Image::RecordUpload(VkCommandBuffer commands, const Buffer& texels) const {
  VkImageMemoryBarrier layout{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER};
  layout.dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
  layout.oldLayout = VK_IMAGE_LAYOUT_UNDEFINED;
  layout.newLayout = VK_IMAGE_LAYOUT_GENERAL;
  layout.image = image_;
  layout.subresourceRange = whole_;
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &layout);
  if (type_.is_multisampled) {
    VkClearColorValue color{};
    std::copy_n(texels.initial().begin(), 4, color.uint32);
    vkCmdClearColorImage(commands, image_, VK_IMAGE_LAYOUT_GENERAL, &color, 1,
                         &whole_);
  } else {
    vkCmdCopyBufferToImage(commands, texels.handle(), image_,
                           VK_IMAGE_LAYOUT_GENERAL, Count(levels_),
                           levels_.data());
  }
}

void Image::RecordDownload(VkCommandBuffer commands,
                           const Buffer& texels) const {
  vkCmdCopyImageToBuffer(commands, image_, VK_IMAGE_LAYOUT_GENERAL,
                         texels.handle(), Count(levels_), levels_.data());
}

}  // namespace spvdirect::vulkan
