// Runs compute, vertex and fragment shaders. README.md says on what inputs.
//
//   Device device;
//   Buffers written = Run(device, module, job);

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_DISPATCH_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_DISPATCH_H_

#include "tools/vulkan/device.h"
#include "tools/vulkan/job.h"
#include "tools/vulkan/pipeline.h"
#include "tools/vulkan/resources.h"

namespace spvdirect::vulkan {

// A pipeline with a job's resources bound to it.
class Dispatch {
 public:
  struct Times {
    double host_ms = 0;    // From the submission to its end.
    double device_ms = 0;  // By timestamps; host_ms where there are none.
  };

  Dispatch(const Pipeline& pipeline, const Job& job);

  // Dispatches or draws, and waits. Each call starts from the job's own
  // contents.
  Times Submit();

  // The whole contents of each buffer, image and attachment that the last
  // submission changed. An unused binding thus makes no difference. Shared
  // memory is listed once.
  Buffers ChangedBuffers() const;
  const Words& InitialContents(const Slot& slot) const {
    return resources_.buffers().at(slot).initial();
  }

 private:
  void Record(const Job& job);
  void RecordWork(const Job& job);

  const Pipeline& pipeline_;
  const Device& device_;
  Resources resources_;
  Cleanup cleanup_;
  VkQueryPool timestamps_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

// Compiles `module`, runs it once and returns the buffers that changed.
// Throws Error.
Buffers Run(const Device& device, const Words& module, const Job& job = {});

// The same with the interface of `original`, of which `module` is a version.
Buffers RunInPlaceOf(const Device& device, const Words& original,
                     const Words& module, const Job& job = {});

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_DISPATCH_H_
