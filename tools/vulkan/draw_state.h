// The fixed-function state for drawing with a lone graphics shader.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_DRAW_STATE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_DRAW_STATE_H_

#include <cstdint>
#include <map>
#include <vector>

#include "tools/vulkan/device.h"
#include "tools/vulkan/interface.h"

namespace spvdirect::vulkan {

// The width and the height of the viewport.
constexpr uint32_t kViewportSize = 16;

class DrawState {
 public:
  struct Attachment {
    Slot slot;
    Format format;
  };

  // Throws Error for a vertex attribute of 64 bits.
  DrawState(const Device& device, const Interface& interface);

  VkRenderPass render_pass() const { return render_pass_; }
  // In the render pass's order: colors, input attachments, depth. A vertex
  // shader has none.
  const std::vector<Attachment>& attachments() const { return attachments_; }
  // By location. Each has a vertex buffer, whose binding is that location.
  const std::map<uint32_t, Format>& attributes() const { return attributes_; }
  uint32_t vertex_count() const;

  // The caller owns the pipeline. With VK_PIPELINE_CREATE_LIBRARY_BIT_KHR, it
  // is only the part that holds the one stage.
  VkPipeline CreatePipeline(
      const std::vector<VkPipelineShaderStageCreateInfo>& stages,
      VkPipelineLayout layout, VkPipelineCreateFlags flags) const;

 private:
  using References = std::vector<VkAttachmentReference>;

  void AddAttributes(const Interface& interface);
  References AddColors(const Interface& interface);
  References AddInputAttachments(const Interface& interface);
  VkAttachmentReference AddAttachment(const Slot& slot, const Format& format);
  void CreateRenderPass(const Interface& interface);

  const Device& device_;
  const bool rasterizes_;
  Cleanup cleanup_;
  std::vector<Attachment> attachments_;
  std::map<uint32_t, Format> attributes_;
  std::vector<VkPipelineColorBlendAttachmentState> blending_;  // By location.
  VkRenderPass render_pass_ = VK_NULL_HANDLE;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_DRAW_STATE_H_
