#include "tools/vulkan/draw_state.h"

namespace spvdirect::vulkan {
namespace {

constexpr uint32_t kPoints = 64;
constexpr uint32_t kCorners = 4;
constexpr VkAttachmentReference kUnused = {VK_ATTACHMENT_UNUSED,
                                           VK_IMAGE_LAYOUT_UNDEFINED};

}  // namespace

DrawState::DrawState(const Device& device, const Interface& interface)
    : device_(device),
      rasterizes_(interface.stage == VK_SHADER_STAGE_FRAGMENT_BIT) {
  if (!rasterizes_) AddAttributes(interface);
  CreateRenderPass(interface);
}

uint32_t DrawState::vertex_count() const {
  return rasterizes_ ? kCorners : kPoints;
}

void DrawState::AddAttributes(const Interface& interface) {
  for (const DataType& input : interface.inputs) {
    for (const LocatedScalar& scalar : LocateScalars(input)) {
      if (scalar.type->width == 64) {
        throw Error("64-bit vertex attributes cannot be provided");
      }
      Format format = FourChannelFormat(scalar.type->numeric);
      if (format.word == Format::Word::kInteger) {
        format.word = Format::Word::kSmallInteger;
      }
      attributes_[scalar.location] = format;
    }
  }
}

VkAttachmentReference DrawState::AddAttachment(const Slot& slot,
                                               const Format& format) {
  attachments_.push_back({slot, format});
  return {static_cast<uint32_t>(attachments_.size() - 1),
          VK_IMAGE_LAYOUT_GENERAL};
}

DrawState::References DrawState::AddColors(const Interface& interface) {
  References colors;
  for (const DataType& output : interface.outputs) {
    // The second source of a blend has no attachment.
    if (output.Has(spv::Decoration::BuiltIn) ||
        output.Get(spv::Decoration::Index) != 0) {
      continue;
    }
    for (const LocatedScalar& scalar : LocateScalars(output)) {
      const uint32_t location = scalar.location;
      if (location >= colors.size()) {
        colors.resize(location + size_t{1}, kUnused);
        blending_.resize(colors.size());
      }
      if (colors[location].attachment == VK_ATTACHMENT_UNUSED) {
        colors[location] = AddAttachment(
            {Slot::kColor, location}, FourChannelFormat(scalar.type->numeric));
      }
      // The channels that the shader lacks would be undefined.
      blending_[location].colorWriteMask |= 1U << scalar.component;
    }
  }
  return colors;
}

DrawState::References DrawState::AddInputAttachments(
    const Interface& interface) {
  References inputs;
  for (uint32_t set = 0; set < interface.sets.size(); ++set) {
    for (const auto& [binding, descriptor] : interface.sets[set]) {
      if (descriptor.type != VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT) continue;
      for (uint32_t element = 0; element < descriptor.count; ++element) {
        const size_t index = descriptor.input_attachment + element;
        if (index >= inputs.size()) inputs.resize(index + 1, kUnused);
        inputs[index] =
            AddAttachment({set, binding, element}, descriptor.image.format);
      }
    }
  }
  return inputs;
}

void DrawState::CreateRenderPass(const Interface& interface) {
  References colors;
  References inputs;
  VkAttachmentReference depth = kUnused;
  if (rasterizes_) {
    colors = AddColors(interface);
    inputs = AddInputAttachments(interface);
    depth = AddAttachment({Slot::kDepth}, kDepthFormat);
  }
  VkSubpassDescription subpass{};
  subpass.inputAttachmentCount = Count(inputs);
  subpass.pInputAttachments = inputs.data();
  subpass.colorAttachmentCount = Count(colors);
  subpass.pColorAttachments = colors.data();
  subpass.pDepthStencilAttachment = &depth;

  // Attachments are loaded, so a discarded fragment leaves its seeded texel.
  std::vector<VkAttachmentDescription> descriptions;
  for (const Attachment& attachment : attachments_) {
    VkAttachmentDescription& description = descriptions.emplace_back();
    description.format = attachment.format.handle;
    description.samples = VK_SAMPLE_COUNT_1_BIT;
    description.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
    description.storeOp = VK_ATTACHMENT_STORE_OP_STORE;
    description.initialLayout = VK_IMAGE_LAYOUT_GENERAL;
    description.finalLayout = VK_IMAGE_LAYOUT_GENERAL;
  }
  VkRenderPassCreateInfo info{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO};
  info.attachmentCount = Count(descriptions);
  info.pAttachments = descriptions.data();
  info.subpassCount = 1;
  info.pSubpasses = &subpass;
  render_pass_ = cleanup_.Create(device_.handle(), "create a render pass", info,
                                 vkCreateRenderPass, vkDestroyRenderPass);
}

VkPipeline DrawState::CreatePipeline(
    const std::vector<VkPipelineShaderStageCreateInfo>& stages,
    VkPipelineLayout layout, VkPipelineCreateFlags flags) const {
  const bool is_library = (flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) != 0;
  VkGraphicsPipelineLibraryCreateInfoEXT library{
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT};
  library.flags =
      rasterizes_
          ? VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT
          : VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;

  std::vector<VkVertexInputBindingDescription> buffers;
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const auto& [location, format] : attributes_) {
    buffers.push_back(
        {location, format.texel_bytes, VK_VERTEX_INPUT_RATE_VERTEX});
    attributes.push_back({location, location, format.handle, 0});
  }
  VkPipelineVertexInputStateCreateInfo vertices{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  vertices.vertexBindingDescriptionCount = Count(buffers);
  vertices.pVertexBindingDescriptions = buffers.data();
  vertices.vertexAttributeDescriptionCount = Count(attributes);
  vertices.pVertexAttributeDescriptions = attributes.data();

  VkPipelineInputAssemblyStateCreateInfo assembly{
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO};
  assembly.topology = rasterizes_ ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP
                                  : VK_PRIMITIVE_TOPOLOGY_POINT_LIST;

  const VkViewport viewport{0, 0, kViewportSize, kViewportSize, 0, 1};
  const VkRect2D scissor{{0, 0}, {kViewportSize, kViewportSize}};
  VkPipelineViewportStateCreateInfo viewports{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO};
  viewports.viewportCount = 1;
  viewports.pViewports = &viewport;
  viewports.scissorCount = 1;
  viewports.pScissors = &scissor;

  VkPipelineRasterizationStateCreateInfo rasterization{
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
  // A library must keep its outputs for the fragment shader to come.
  rasterization.rasterizerDiscardEnable = !rasterizes_ && !is_library;
  rasterization.lineWidth = 1;

  VkPipelineMultisampleStateCreateInfo samples{
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO};
  samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;

  VkPipelineDepthStencilStateCreateInfo depth{
      VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
  depth.depthTestEnable = VK_TRUE;
  depth.depthWriteEnable = VK_TRUE;
  depth.depthCompareOp = VK_COMPARE_OP_ALWAYS;

  VkPipelineColorBlendStateCreateInfo blending{
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
  blending.attachmentCount = Count(blending_);
  blending.pAttachments = blending_.data();

  VkGraphicsPipelineCreateInfo info{
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO};
  if (is_library) info.pNext = &library;
  info.flags = flags;
  info.stageCount = Count(stages);
  info.pStages = stages.data();
  info.pVertexInputState = &vertices;
  info.pInputAssemblyState = &assembly;
  info.pViewportState = &viewports;
  info.pRasterizationState = &rasterization;
  info.pMultisampleState = &samples;
  info.pDepthStencilState = &depth;
  info.pColorBlendState = &blending;
  info.layout = layout;
  info.renderPass = render_pass_;
  VkPipeline pipeline = VK_NULL_HANDLE;
  Check(vkCreateGraphicsPipelines(device_.handle(), VK_NULL_HANDLE, 1, &info,
                                  nullptr, &pipeline),
        "compile the module");
  return pipeline;
}

}  // namespace spvdirect::vulkan
