// What a module's entry point needs from its host.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_INTERFACE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_INTERFACE_H_

#include <vulkan/vulkan.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/vulkan/data_type.h"
#include "tools/vulkan/formats.h"
#include "tools/vulkan/job.h"

namespace spvdirect::vulkan {

struct ImageType {
  spv::Dim dim = spv::Dim::Dim2D;
  bool is_arrayed = false;
  bool is_multisampled = false;
  Format format;
};

struct Descriptor {
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  uint32_t count = 1;
  DataType block;                 // Of a buffer.
  ImageType image;                // Of an image or a texel buffer.
  uint32_t input_attachment = 0;  // Its InputAttachmentIndex.
  // Of a sampler, by the instructions that use it.
  bool compares_depth = false;
  bool samples_integers = false;
};

struct Interface {
  // The length that a runtime array of descriptors gets.
  static constexpr uint32_t kRuntimeDescriptors = 4;

  std::string entry_point;
  VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
  // By set, then by binding. A set that nothing uses is empty.
  std::vector<std::map<uint32_t, Descriptor>> sets;
  DataType push_constants;
  bool uses_device_addresses = false;
  // Why the runner cannot provide all this. Empty if it can.
  std::string obstacle;

  // The rest is for vertex and fragment shaders.
  std::vector<DataType> inputs;  // Without built-ins.
  // Those that the code refers to. Each built-in is listed on its own, also if
  // it is a member of a block.
  std::vector<DataType> outputs;
  // A binding that set 0 leaves free. See partner_stage.h.
  uint32_t varyings_binding = 0;

  bool is_compute() const { return stage == VK_SHADER_STAGE_COMPUTE_BIT; }
};

// For the entry point and the specialization constants of `job`. Throws Error
// for a damaged module, and for an interface that the runner cannot provide.
Interface ReadInterface(const Words& module, const Job& job = {});

// The same for a module that is only compiled, which may have an obstacle.
Interface ReadInterfaceToCompile(const Words& module, const Job& job = {});

// None if the module has no entry point for `job` of a stage that is supported.
std::optional<VkShaderStageFlagBits> ReadStage(const Words& module,
                                               const Job& job);

// Adds the descriptors and the inputs that only `other` has. Two optimizers may
// drop different ones of those that a shader does not need.
void AddMissing(const Interface& other, Interface& interface);

// Throws Error unless `provided` has the stage and all descriptors of `needed`.
void RequireSubset(const Interface& needed, const Interface& provided);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_INTERFACE_H_
