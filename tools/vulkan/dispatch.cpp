#include "tools/vulkan/dispatch.h"

#include <array>
#include <chrono>
#include <utility>

namespace spvdirect::vulkan {
namespace {

// Lets `stage` see all that was written before.
void RecordBarrier(VkCommandBuffer commands, VkPipelineStageFlags stage) {
  const VkMemoryBarrier barrier{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stage, 0,
                       1, &barrier, 0, nullptr, 0, nullptr);
}

Buffers RunOnce(const Pipeline& pipeline, const Job& job) {
  Dispatch dispatch(pipeline, job);
  dispatch.Submit();
  return dispatch.ChangedBuffers();
}

}  // namespace

Dispatch::Dispatch(const Pipeline& pipeline, const Job& job)
    : pipeline_(pipeline),
      device_(pipeline.device()),
      resources_(pipeline, job) {
  Record(job);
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
  resources_.RecordUploads(commands_);
  RecordBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  vkCmdBindPipeline(commands_, pipeline_.bind_point(), pipeline_.handle());
  resources_.RecordBinding(commands_);
  if (timestamps_) {
    vkCmdResetQueryPool(commands_, timestamps_, 0, 2);
    vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                        timestamps_, 0);
  }
  RecordWork(job);
  if (timestamps_) {
    vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                        timestamps_, 1);
  }
  RecordBarrier(commands_, VK_PIPELINE_STAGE_TRANSFER_BIT);
  resources_.RecordDownloads(commands_);
  RecordBarrier(commands_, VK_PIPELINE_STAGE_HOST_BIT);
  Check(vkEndCommandBuffer(commands_), "record commands");
}

void Dispatch::RecordWork(const Job& job) {
  const DrawState* const draw = pipeline_.draw_state();
  if (!draw) return vkCmdDispatch(commands_, job.groups, 1, 1);
  VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO};
  begin.renderPass = draw->render_pass();
  begin.framebuffer = resources_.framebuffer();
  begin.renderArea.extent = {kViewportSize, kViewportSize};
  vkCmdBeginRenderPass(commands_, &begin, VK_SUBPASS_CONTENTS_INLINE);
  vkCmdDraw(commands_, draw->vertex_count(), 1, 0, 0);
  vkCmdEndRenderPass(commands_);
}

Dispatch::Times Dispatch::Submit() {
  resources_.Reset();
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
  return {elapsed.count(), device_.MillisecondsBetween(ticks[0], ticks[1])};
}

Buffers Dispatch::ChangedBuffers() const {
  Buffers changed;
  for (const auto& [slot, buffer] : resources_.buffers()) {
    Words now = buffer.Contents();
    if (now != buffer.initial()) changed[slot] = std::move(now);
  }
  return changed;
}

Buffers Run(const Device& device, const Words& module, const Job& job) {
  return RunOnce(Pipeline(device, module, job), job);
}

Buffers RunInPlaceOf(const Device& device, const Words& original,
                     const Words& module, const Job& job) {
  return RunOnce(Pipeline(device, module, job, ReadInterface(original, job)),
                 job);
}

}  // namespace spvdirect::vulkan
