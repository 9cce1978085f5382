#include "tools/vulkan/dispatch.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <utility>

namespace spvdirect::vulkan {

Dispatch::Dispatch(const Pipeline& pipeline, const Job& job)
    : pipeline_(pipeline), device_(pipeline.device()) {
  AllocateSets();
  for (uint32_t set = 0; set < sets_.size(); ++set) {
    for (const auto& [number, binding] : pipeline.interface().sets[set]) {
      for (uint32_t element = 0; element < binding.descriptorCount; ++element) {
        Bind({set, number, element}, binding.descriptorType, job);
      }
    }
  }
  Record(job);
}

const Dispatch::Buffer& Dispatch::BufferFor(Slot slot, bool writable,
                                            const Job& job) {
  if (job.aliases.count(slot)) slot = job.aliases.at(slot);
  if (job.alias_all && writable) slot = Slot{};
  Buffer& buffer = buffers_[slot];
  if (buffer.mapped) return buffer;
  buffer.initial = job.InitialContents(slot);
  if (buffer.initial.empty()) throw Error(ToString(slot) + " has no size");

  VkDevice device = device_.handle();
  VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  info.size = buffer.initial.size() * sizeof(uint32_t);
  info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
               VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
               VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  buffer.handle = cleanup_.Create(device, "create a buffer", info,
                                  vkCreateBuffer, vkDestroyBuffer);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer.handle, &needs);
  const VkMemoryAllocateFlagsInfo addressable{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
      VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  const VkMemoryAllocateInfo allocation{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addressable, needs.size,
      device_.MappableMemoryType(needs.memoryTypeBits)};
  VkDeviceMemory memory = cleanup_.Create(
      device, "allocate a buffer", allocation, vkAllocateMemory, vkFreeMemory);
  Check(vkBindBufferMemory(device, buffer.handle, memory, 0), "bind a buffer");
  void* mapped = nullptr;
  Check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped),
        "map a buffer");
  buffer.mapped = static_cast<uint32_t*>(mapped);
  return buffer;
}

void Dispatch::AllocateSets() {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const auto& set : pipeline_.interface().sets) {
    for (const auto& [number, binding] : set) {
      sizes.push_back({binding.descriptorType, binding.descriptorCount});
    }
  }
  if (sizes.empty()) return;
  sets_.resize(pipeline_.set_layouts().size());
  VkDescriptorPoolCreateInfo pool{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  pool.maxSets = static_cast<uint32_t>(sets_.size());
  pool.poolSizeCount = static_cast<uint32_t>(sizes.size());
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

void Dispatch::Bind(const Slot& slot, VkDescriptorType type, const Job& job) {
  const bool uniform = type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  const Buffer& buffer = BufferFor(slot, !uniform, job);
  VkDescriptorBufferInfo range{buffer.handle, 0,
                               buffer.initial.size() * sizeof(uint32_t)};
  if (uniform) {
    range.range = std::min<VkDeviceSize>(
        range.range, device_.limits().maxUniformBufferRange);
  }

  VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET};
  write.dstSet = sets_[slot.set];
  write.dstBinding = slot.binding;
  write.dstArrayElement = slot.element;
  write.descriptorCount = 1;
  write.descriptorType = type;
  VkBufferView view = VK_NULL_HANDLE;
  if (uniform || type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
    write.pBufferInfo = &range;
  } else {
    VkBufferViewCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO};
    info.buffer = buffer.handle;
    info.format = VK_FORMAT_R32_UINT;
    info.range = VK_WHOLE_SIZE;
    view = cleanup_.Create(device_.handle(), "create a texel buffer", info,
                           vkCreateBufferView, vkDestroyBufferView);
    write.pTexelBufferView = &view;
  }
  vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
}

Words Dispatch::PushConstants(const Job& job) {
  Words words = job.InitialPushConstants();
  for (uint32_t i = 0; i < job.addresses; ++i) {
    const VkBufferDeviceAddressInfo info{
        VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
        BufferFor({Slot::kAddressed, i}, /*writable=*/true, job).handle};
    const VkDeviceAddress address =
        vkGetBufferDeviceAddress(device_.handle(), &info);
    std::memcpy(&words[size_t{2} * i], &address, sizeof(address));
  }
  return words;
}

void Dispatch::Record(const Job& job) {
  VkDevice device = device_.handle();
  VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  pool.queueFamilyIndex = device_.queue_family();
  VkCommandBufferAllocateInfo allocation{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
  allocation.commandPool =
      cleanup_.Create(device, "create a command pool", pool,
                      vkCreateCommandPool, vkDestroyCommandPool);
  allocation.commandBufferCount = 1;
  Check(vkAllocateCommandBuffers(device, &allocation, &commands_),
        "allocate a command buffer");
  if (device_.has_timestamps()) {
    VkQueryPoolCreateInfo info{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO};
    info.queryType = VK_QUERY_TYPE_TIMESTAMP;
    info.queryCount = 2;
    timestamps_ = cleanup_.Create(device, "create a query pool", info,
                                  vkCreateQueryPool, vkDestroyQueryPool);
  }

  const VkCommandBufferBeginInfo begin{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Check(vkBeginCommandBuffer(commands_, &begin), "record commands");
  vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE,
                    pipeline_.handle());
  if (!sets_.empty()) {
    vkCmdBindDescriptorSets(
        commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.layout(), 0,
        static_cast<uint32_t>(sets_.size()), sets_.data(), 0, nullptr);
  }
  vkCmdPushConstants(commands_, pipeline_.layout(), VK_SHADER_STAGE_COMPUTE_BIT,
                     0, Job::kPushConstantWords * sizeof(uint32_t),
                     PushConstants(job).data());
  if (timestamps_) {
    vkCmdResetQueryPool(commands_, timestamps_, 0, 2);
    vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                        timestamps_, 0);
  }
  vkCmdDispatch(commands_, job.groups, 1, 1);
  if (timestamps_) {
    vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                        timestamps_, 1);
  }
  const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                VK_ACCESS_SHADER_WRITE_BIT,
                                VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, nullptr,
                       0, nullptr);
  Check(vkEndCommandBuffer(commands_), "record commands");
}

Dispatch::Times Dispatch::Submit() {
  for (const auto& [slot, buffer] : buffers_) {
    std::copy(buffer.initial.begin(), buffer.initial.end(), buffer.mapped);
  }
  VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO};
  info.commandBufferCount = 1;
  info.pCommandBuffers = &commands_;
  const auto start = std::chrono::steady_clock::now();
  Check(vkQueueSubmit(device_.queue(), 1, &info, VK_NULL_HANDLE), "dispatch");
  Check(vkQueueWaitIdle(device_.queue()), "finish the dispatch");
  const std::chrono::duration<double, std::milli> elapsed =
      std::chrono::steady_clock::now() - start;
  if (!timestamps_) return {elapsed.count(), elapsed.count()};

  std::array<uint64_t, 2> ticks{};
  Check(
      vkGetQueryPoolResults(device_.handle(), timestamps_, 0, ticks.size(),
                            sizeof(ticks), ticks.data(), sizeof(ticks[0]),
                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
      "read the timestamps");
  const double nanoseconds = static_cast<double>(ticks[1] - ticks[0]) *
                             device_.limits().timestampPeriod;
  return {elapsed.count(), nanoseconds / 1e6};
}

Buffers Dispatch::ChangedBuffers() const {
  Buffers changed;
  for (const auto& [slot, buffer] : buffers_) {
    Words now(buffer.mapped, buffer.mapped + buffer.initial.size());
    if (now != buffer.initial) changed[slot] = std::move(now);
  }
  return changed;
}

Buffers Run(const Device& device, const Words& module, const Job& job) {
  const Pipeline pipeline(device, module, job);
  Dispatch dispatch(pipeline, job);
  dispatch.Submit();
  return dispatch.ChangedBuffers();
}

}  // namespace spvdirect::vulkan
