// A module that the driver has compiled.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_PIPELINE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_PIPELINE_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/vulkan/device.h"
#include "tools/vulkan/draw_state.h"
#include "tools/vulkan/interface.h"
#include "tools/vulkan/job.h"

namespace spvdirect::vulkan {

// What a driver's compiler reports, by its own names: registers, instructions,
// scratch memory.
using Statistics = std::map<std::string, double>;

class Pipeline {
 public:
  // Takes the entry point and the specialization constants from `job`. The
  // module must be valid: drivers do not check.
  Pipeline(const Device& device, const Words& module, const Job& job = {});
  // Runs `module` in the place of another, whose interface is `original`. Both
  // then get the same inputs, whatever declarations an optimizer has dropped.
  Pipeline(const Device& device, const Words& module, const Job& job,
           Interface original);

  const Device& device() const { return device_; }
  const Interface& interface() const { return interface_; }
  const std::vector<VkDescriptorSetLayout>& set_layouts() const {
    return set_layouts_;
  }
  VkPipelineLayout layout() const { return layout_; }
  uint32_t push_constant_bytes() const;
  VkPipeline handle() const { return pipeline_; }
  VkPipelineBindPoint bind_point() const {
    return draw_state_ ? VK_PIPELINE_BIND_POINT_GRAPHICS
                       : VK_PIPELINE_BIND_POINT_COMPUTE;
  }
  // Null for a compute shader.
  const DrawState* draw_state() const {
    return draw_state_ ? &*draw_state_ : nullptr;
  }

  // How long the driver took. Lavapipe puts most of its work off until the
  // first dispatch.
  double build_ms() const { return build_ms_; }

  // Compiles `module`, which need not be able to run, and returns the driver's
  // report. Needs Device::has_statistics().
  //
  // A graphics stage is compiled alone where the device has pipeline libraries.
  // Next to a partner stage, the driver may move work from one to the other.
  static Statistics Measure(const Device& device, const Words& module,
                            const Job& job = {});

 private:
  struct ToMeasure {};
  Pipeline(ToMeasure, const Device& device, const Words& module,
           const Job& job);

  Statistics ReadStatistics() const;
  void Build(const Words& module, const Job& job);
  void CreateLayout();
  VkPipelineShaderStageCreateInfo LoadStage(VkShaderStageFlagBits stage,
                                            const Words& module,
                                            const char* entry_point);
  VkPipelineShaderStageCreateInfo LoadPartnerStage();
  bool has_partner_stage() const;
  uint32_t ExecutableIndex() const;
  void Compile(const Words& module, const Job& job);

  const Device& device_;
  const Interface interface_;
  VkPipelineCreateFlags flags_ = 0;
  std::optional<DrawState> draw_state_;
  Cleanup cleanup_;
  std::vector<VkDescriptorSetLayout> set_layouts_;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  double build_ms_ = 0;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_PIPELINE_H_
