// The buffers, images and samplers of one job, with their seeded contents.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_RESOURCES_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_RESOURCES_H_

#include <map>
#include <vector>

#include "tools/vulkan/buffer.h"
#include "tools/vulkan/image.h"
#include "tools/vulkan/job.h"
#include "tools/vulkan/pipeline.h"

namespace spvdirect::vulkan {

class Resources {
 public:
  // Makes all that the pipeline's interface needs.
  Resources(const Pipeline& pipeline, const Job& job);

  // Records the commands that bind descriptors, push constants and vertices.
  void RecordBinding(VkCommandBuffer commands) const;
  VkFramebuffer framebuffer() const { return framebuffer_; }

  // Each image has a buffer in the same slot, through which its texels pass.
  void RecordUploads(VkCommandBuffer commands) const;
  void RecordDownloads(VkCommandBuffer commands) const;
  const std::map<Slot, Buffer>& buffers() const { return buffers_; }
  void Reset();

 private:
  bool SeedsByType(const Job& job) const;
  const Buffer& AddBuffer(const Slot& slot, Words contents);
  const Buffer& BufferFor(Slot slot, const Descriptor& descriptor,
                          const Job& job);
  const Image& ImageFor(Slot slot, const ImageType& type,
                        VkImageUsageFlags usage, const Job& job);
  VkSampler NewSampler(const Slot& slot, const Descriptor& descriptor);

  void AllocateSets();
  void Bind(const Slot& slot, const Descriptor& descriptor, const Job& job);
  void BindBuffer(const Slot& slot, const Descriptor& descriptor,
                  const Buffer& buffer);
  void BindImage(const Slot& slot, const Descriptor& descriptor,
                 const Job& job);
  VkWriteDescriptorSet NewWrite(const Slot& slot, VkDescriptorType type) const;
  void MakePushConstants(const Job& job);
  void PrepareDraw(const DrawState& draw, const Job& job);

  const Pipeline& pipeline_;
  const Device& device_;
  std::map<Slot, Buffer> buffers_;
  std::map<Slot, Image> images_;
  Cleanup cleanup_;  // Of views and the like, which must go before those.
  std::vector<VkDescriptorSet> sets_;
  Words push_constants_;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_RESOURCES_H_
