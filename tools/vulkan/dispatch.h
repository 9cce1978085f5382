// Runs compute modules.
//
//   Device device;
//   Buffers written = Run(device, module, job);

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_DISPATCH_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_DISPATCH_H_

#include <map>
#include <vector>

#include "tools/vulkan/device.h"
#include "tools/vulkan/job.h"
#include "tools/vulkan/pipeline.h"

namespace spvdirect::vulkan {

// A pipeline with a job's buffers bound to it.
class Dispatch {
 public:
  struct Times {
    double host_ms = 0;    // From the submission to its end.
    double device_ms = 0;  // By timestamps; host_ms where there are none.
  };

  Dispatch(const Pipeline& pipeline, const Job& job);

  // Dispatches and waits. Each call starts from the job's own contents.
  Times Submit();

  // The whole contents of each buffer that the last submission changed. An
  // unused binding thus makes no difference. Shared memory is listed once.
  Buffers ChangedBuffers() const;

 private:
  struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    uint32_t* mapped = nullptr;
    Words initial;
  };

  const Buffer& BufferFor(Slot slot, bool writable, const Job& job);
  void AllocateSets();
  void Bind(const Slot& slot, VkDescriptorType type, const Job& job);
  Words PushConstants(const Job& job);
  void Record(const Job& job);

  const Pipeline& pipeline_;
  const Device& device_;
  Cleanup cleanup_;
  std::map<Slot, Buffer> buffers_;
  std::vector<VkDescriptorSet> sets_;
  VkQueryPool timestamps_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

// Compiles `module`, dispatches it once and returns the buffers that changed.
// Throws Error.
Buffers Run(const Device& device, const Words& module, const Job& job = {});

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_DISPATCH_H_
