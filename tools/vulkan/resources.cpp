#include "tools/vulkan/resources.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "tools/vulkan/partner_stage.h"

namespace spvdirect::vulkan {
namespace {

bool IsTexelBuffer(VkDescriptorType type) {
  return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
         type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}

bool HaveOneLayout(const ImageType& a, const ImageType& b) {
  return a.dim == b.dim && a.is_arrayed == b.is_arrayed &&
         a.format.handle == b.format.handle;
}

// The contents of a slot whose size is not the job's to choose.
Words SizedContents(const Job& job, const Slot& slot, const Format& format,
                    size_t size) {
  const auto given = job.buffers.find(slot);
  if (given == job.buffers.end()) {
    Words words = job.SeededWords(slot, size);
    SeedTexels(format, words);
    return words;
  }
  if (given->second.size() != size) {
    throw Error(ToString(slot) + " needs " + std::to_string(size) + " words");
  }
  return given->second;
}

}  // namespace

Resources::Resources(const Pipeline& pipeline, const Job& job)
    : pipeline_(pipeline), device_(pipeline.device()) {
  AllocateSets();
  for (uint32_t set = 0; set < sets_.size(); ++set) {
    for (const auto& [binding, descriptor] : pipeline.interface().sets[set]) {
      for (uint32_t element = 0; element < descriptor.count; ++element) {
        Bind({set, binding, element}, descriptor, job);
      }
    }
  }
  MakePushConstants(job);
  if (const DrawState* draw = pipeline.draw_state()) PrepareDraw(*draw, job);
}

bool Resources::SeedsByType(const Job& job) const {
  return job.seeds_by_type.value_or(!pipeline_.interface().is_compute());
}

const Buffer& Resources::AddBuffer(const Slot& slot, Words contents) {
  if (contents.empty()) throw Error(ToString(slot) + " has no size");
  return buffers_.try_emplace(slot, device_, std::move(contents)).first->second;
}

const Buffer& Resources::BufferFor(Slot slot, const Descriptor& descriptor,
                                   const Job& job) {
  if (job.aliases.count(slot)) slot = job.aliases.at(slot);
  if (job.alias_all && descriptor.type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
    slot = Slot{};
  }
  if (images_.count(slot)) throw Error(ToString(slot) + " is not a buffer");
  if (buffers_.count(slot)) return buffers_.at(slot);
  Words contents = job.InitialContents(slot);
  if (!job.buffers.count(slot) && !job.float_bindings.count(slot.binding)) {
    if (IsTexelBuffer(descriptor.type)) {
      SeedTexels(descriptor.image.format, contents);
    } else if (SeedsByType(job)) {
      SeedByType(descriptor.block, contents);
    }
  }
  return AddBuffer(slot, std::move(contents));
}

const Image& Resources::ImageFor(Slot slot, const ImageType& type,
                                 VkImageUsageFlags usage, const Job& job) {
  if (job.aliases.count(slot)) slot = job.aliases.at(slot);
  if (images_.count(slot)) return images_.at(slot);
  if (job.alias_all && usage == VK_IMAGE_USAGE_STORAGE_BIT) {
    for (const auto& [other_slot, other] : images_) {
      if (other.is_writable() && HaveOneLayout(other.type(), type))
        return other;
    }
  }
  if (buffers_.count(slot)) throw Error(ToString(slot) + " is not an image");
  const Image& image =
      images_.try_emplace(slot, device_, type, usage).first->second;
  AddBuffer(slot, SizedContents(job, slot, type.format, image.words()));
  return image;
}

VkSampler Resources::NewSampler(const Slot& slot,
                                const Descriptor& descriptor) {
  VkSamplerCreateInfo info{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  if (!descriptor.samples_integers) {
    info.magFilter = VK_FILTER_LINEAR;
    info.minFilter = VK_FILTER_LINEAR;
    info.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
  }
  info.maxLod = VK_LOD_CLAMP_NONE;
  info.compareEnable = descriptor.compares_depth;
  info.compareOp = VK_COMPARE_OP_LESS;
  if (descriptor.type == VK_DESCRIPTOR_TYPE_SAMPLER) {
    // So that it shows if a shader takes a neighbouring sampler.
    const uint32_t place = slot.set * 5 + slot.binding * 3 + slot.element;
    info.mipLodBias = static_cast<float>(place % 8) / 8;
  }
  return cleanup_.Create(device_.handle(), "create a sampler", info,
                         vkCreateSampler, vkDestroySampler);
}

void Resources::AllocateSets() {
  if (pipeline_.set_layouts().empty()) return;
  // One more, for the varyings.
  std::vector<VkDescriptorPoolSize> sizes = {
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}};
  for (const auto& set : pipeline_.interface().sets) {
    for (const auto& [binding, descriptor] : set) {
      sizes.push_back({descriptor.type, descriptor.count});
    }
  }
  sets_.resize(pipeline_.set_layouts().size());
  VkDescriptorPoolCreateInfo pool{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  pool.maxSets = Count(sets_);
  pool.poolSizeCount = Count(sizes);
  pool.pPoolSizes = sizes.data();
  VkDescriptorSetAllocateInfo info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO};
  info.descriptorPool =
      cleanup_.Create(device_.handle(), "create a descriptor pool", pool,
                      vkCreateDescriptorPool, vkDestroyDescriptorPool);
  info.descriptorSetCount = pool.maxSets;
  info.pSetLayouts = pipeline_.set_layouts().data();
  Check(vkAllocateDescriptorSets(device_.handle(), &info, sets_.data()),
        "allocate descriptor sets");
}

void Resources::Bind(const Slot& slot, const Descriptor& descriptor,
                     const Job& job) {
  if (descriptor.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
      descriptor.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
      IsTexelBuffer(descriptor.type)) {
    BindBuffer(slot, descriptor, BufferFor(slot, descriptor, job));
  } else {
    BindImage(slot, descriptor, job);
  }
}

VkWriteDescriptorSet Resources::NewWrite(const Slot& slot,
                                         VkDescriptorType type) const {
  VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET};
  write.dstSet = sets_[slot.set];
  write.dstBinding = slot.binding;
  write.dstArrayElement = slot.element;
  write.descriptorCount = 1;
  write.descriptorType = type;
  return write;
}

void Resources::BindBuffer(const Slot& slot, const Descriptor& descriptor,
                           const Buffer& buffer) {
  VkWriteDescriptorSet write = NewWrite(slot, descriptor.type);
  VkDescriptorBufferInfo range{buffer.handle(), 0, buffer.bytes()};
  if (descriptor.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
    range.range = std::min<VkDeviceSize>(
        range.range, device_.limits().maxUniformBufferRange);
  }
  VkBufferView view = VK_NULL_HANDLE;
  if (IsTexelBuffer(descriptor.type)) {
    VkBufferViewCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO};
    info.buffer = buffer.handle();
    info.format = descriptor.image.format.handle;
    info.range = VK_WHOLE_SIZE;
    view = cleanup_.Create(device_.handle(), "create a texel buffer", info,
                           vkCreateBufferView, vkDestroyBufferView);
    write.pTexelBufferView = &view;
  } else {
    write.pBufferInfo = &range;
  }
  vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
}

void Resources::BindImage(const Slot& slot, const Descriptor& descriptor,
                          const Job& job) {
  const VkDescriptorType type = descriptor.type;
  VkDescriptorImageInfo info{};
  if (type == VK_DESCRIPTOR_TYPE_SAMPLER ||
      type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER) {
    info.sampler = NewSampler(slot, descriptor);
  }
  if (type != VK_DESCRIPTOR_TYPE_SAMPLER) {
    VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT;
    if (type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) {
      usage = VK_IMAGE_USAGE_STORAGE_BIT;
    } else if (type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT) {
      usage = VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    }
    info.imageView = ImageFor(slot, descriptor.image, usage, job).view();
    info.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  }
  VkWriteDescriptorSet write = NewWrite(slot, type);
  write.pImageInfo = &info;
  vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
}

void Resources::MakePushConstants(const Job& job) {
  push_constants_ = job.InitialPushConstants();
  if (SeedsByType(job)) {
    SeedByType(pipeline_.interface().push_constants, push_constants_);
    std::copy(job.push_constants.begin(), job.push_constants.end(),
              push_constants_.begin());
  }
  for (uint32_t i = 0; i < job.addresses; ++i) {
    const VkBufferDeviceAddressInfo info{
        VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
        BufferFor({Slot::kAddressed, i}, {}, job).handle()};
    const VkDeviceAddress address =
        vkGetBufferDeviceAddress(device_.handle(), &info);
    std::memcpy(&push_constants_[size_t{2} * i], &address, sizeof(address));
  }
}

void Resources::PrepareDraw(const DrawState& draw, const Job& job) {
  const size_t vertices = draw.vertex_count();
  const Slot varyings{Slot::kVaryings};
  BindBuffer(
      {0, pipeline_.interface().varyings_binding}, {},
      AddBuffer(varyings, SizedContents(job, varyings,
                                        OneChannelFormat(Numeric::kUnsigned),
                                        vertices * kVaryingWords)));
  for (const auto& [location, format] : draw.attributes()) {
    const Slot slot{Slot::kAttribute, location};
    AddBuffer(slot, SizedContents(job, slot, format,
                                  vertices * format.texel_bytes / 4));
  }

  std::vector<VkImageView> views;
  for (const auto& [slot, format] : draw.attachments()) {
    ImageType type;
    type.format = format;
    // An input attachment already has its image.
    views.push_back(ImageFor(slot, type,
                             slot.set == Slot::kDepth
                                 ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                 : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                             job)
                        .view());
  }
  VkFramebufferCreateInfo info{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO};
  info.renderPass = draw.render_pass();
  info.attachmentCount = Count(views);
  info.pAttachments = views.data();
  info.width = kViewportSize;
  info.height = kViewportSize;
  info.layers = 1;
  framebuffer_ = cleanup_.Create(device_.handle(), "create a framebuffer", info,
                                 vkCreateFramebuffer, vkDestroyFramebuffer);
}

void Resources::RecordBinding(VkCommandBuffer commands) const {
  if (!sets_.empty()) {
    vkCmdBindDescriptorSets(commands, pipeline_.bind_point(),
                            pipeline_.layout(), 0, Count(sets_), sets_.data(),
                            0, nullptr);
  }
  vkCmdPushConstants(commands, pipeline_.layout(), pipeline_.interface().stage,
                     0, pipeline_.push_constant_bytes(),
                     push_constants_.data());
  for (const auto& [slot, buffer] : buffers_) {
    if (slot.set != Slot::kAttribute) continue;
    VkBuffer handle = buffer.handle();
    const VkDeviceSize offset = 0;
    vkCmdBindVertexBuffers(commands, slot.binding, 1, &handle, &offset);
  }
}

void Resources::RecordUploads(VkCommandBuffer commands) const {
  for (const auto& [slot, image] : images_) {
    image.RecordUpload(commands, buffers_.at(slot));
  }
}

void Resources::RecordDownloads(VkCommandBuffer commands) const {
  for (const auto& [slot, image] : images_) {
    if (image.is_writable()) image.RecordDownload(commands, buffers_.at(slot));
  }
}

void Resources::Reset() {
  for (auto& [slot, buffer] : buffers_) buffer.Reset();
}

}  // namespace spvdirect::vulkan
