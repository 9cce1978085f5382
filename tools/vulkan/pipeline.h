// A module that the driver has compiled.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_PIPELINE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_PIPELINE_H_

#include <map>
#include <string>
#include <vector>

#include "tools/vulkan/device.h"
#include "tools/vulkan/interface.h"
#include "tools/vulkan/job.h"

namespace spvdirect::vulkan {

class Pipeline {
 public:
  // Takes the entry point and the specialization constants from `job`. The
  // module must be valid: drivers do not check.
  Pipeline(const Device& device, const Words& module, const Job& job = {});

  const Device& device() const { return device_; }
  const Interface& interface() const { return interface_; }
  const std::vector<VkDescriptorSetLayout>& set_layouts() const {
    return set_layouts_;
  }
  VkPipelineLayout layout() const { return layout_; }
  VkPipeline handle() const { return pipeline_; }

  // How long the driver took. Lavapipe puts most of its work off until the
  // first dispatch.
  double build_ms() const { return build_ms_; }

  // What the driver's compiler reports, by its own names: registers,
  // instructions, scratch memory. Needs Device::has_statistics().
  std::map<std::string, double> Statistics() const;

 private:
  void CreateLayout();
  void Compile(const Words& module, const Job& job);

  const Device& device_;
  Cleanup cleanup_;
  Interface interface_;
  std::vector<VkDescriptorSetLayout> set_layouts_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  double build_ms_ = 0;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_PIPELINE_H_
