#include "tools/vulkan/pipeline.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "tools/vulkan/partner_stage.h"

namespace spvdirect::vulkan {
namespace {

double ValueOf(const VkPipelineExecutableStatisticKHR& statistic) {
  switch (statistic.format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
      return statistic.value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
      return static_cast<double>(statistic.value.i64);
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
      return static_cast<double>(statistic.value.u64);
    default:
      return statistic.value.f64;
  }
}

// With no GPU, RADV 22.3 does not offer the extension, but its compiler has it.
bool CompilesMeshShaders(const Device& device) {
  constexpr const char* kNavi2WithNoGpu = "Null hardware (RADV NAVI2";
  return device.IsEnabled(VK_EXT_MESH_SHADER_EXTENSION_NAME) ||
         device.name().rfind(kNavi2WithNoGpu, 0) == 0;
}

}  // namespace

Pipeline::Pipeline(const Device& device, const Words& module, const Job& job)
    : device_(device), interface_(ReadInterface(module, job)) {
  Build(module, job);
}

Pipeline::Pipeline(const Device& device, const Words& module, const Job& job,
                   Interface original)
    : device_(device), interface_(std::move(original)) {
  RequireSubset(ReadInterface(module, job), interface_);
  Build(module, job);
}

Pipeline::Pipeline(ToMeasure, const Device& device, const Words& module,
                   const Job& job)
    : device_(device),
      interface_(ReadInterfaceToCompile(module, job)),
      flags_(VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR) {
  if (interface_.stage == VK_SHADER_STAGE_MESH_BIT_EXT &&
      !CompilesMeshShaders(device)) {
    throw Error(device.name() + " has no mesh shaders");
  }
  if (!interface_.is_compute() &&
      device.IsEnabled(VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME)) {
    flags_ |= VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
  }
  Build(module, job);
}

Statistics Pipeline::Measure(const Device& device, const Words& module,
                             const Job& job) {
  if (!device.has_statistics()) {
    throw Error(device.name() + " reports no pipeline statistics");
  }
  return Pipeline(ToMeasure{}, device, module, job).ReadStatistics();
}

bool Pipeline::has_partner_stage() const {
  return (interface_.stage == VK_SHADER_STAGE_VERTEX_BIT ||
          interface_.stage == VK_SHADER_STAGE_FRAGMENT_BIT) &&
         !(flags_ & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR);
}

uint32_t Pipeline::push_constant_bytes() const {
  return std::min<uint32_t>(Job::kPushConstantWords * sizeof(uint32_t),
                            device_.limits().maxPushConstantsSize);
}

void Pipeline::Build(const Words& module, const Job& job) {
  if (!interface_.is_compute()) draw_state_.emplace(device_, interface_);
  CreateLayout();
  const auto start = std::chrono::steady_clock::now();
  Compile(module, job);
  build_ms_ = std::chrono::duration<double, std::milli>(
                  std::chrono::steady_clock::now() - start)
                  .count();
}

void Pipeline::CreateLayout() {
  if (interface_.sets.size() > device_.limits().maxBoundDescriptorSets) {
    throw Error("the module has more descriptor sets than " + device_.name());
  }
  const VkShaderStageFlags stage = interface_.stage;
  for (const auto& set : interface_.sets) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const auto& [number, descriptor] : set) {
      bindings.push_back({number, descriptor.type, descriptor.count, stage});
    }
    if (has_partner_stage() && set_layouts_.empty()) {
      bindings.push_back(
          {interface_.varyings_binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
           VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_GEOMETRY_BIT});
    }
    VkDescriptorSetLayoutCreateInfo info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    info.bindingCount = Count(bindings);
    info.pBindings = bindings.data();
    set_layouts_.push_back(cleanup_.Create(
        device_.handle(), "lay out a descriptor set", info,
        vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout));
  }
  const VkPushConstantRange range{stage, 0, push_constant_bytes()};
  VkPipelineLayoutCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  info.setLayoutCount = Count(set_layouts_);
  info.pSetLayouts = set_layouts_.data();
  info.pushConstantRangeCount = 1;
  info.pPushConstantRanges = &range;
  layout_ = cleanup_.Create(device_.handle(), "lay out the pipeline", info,
                            vkCreatePipelineLayout, vkDestroyPipelineLayout);
}

VkPipelineShaderStageCreateInfo Pipeline::LoadStage(VkShaderStageFlagBits stage,
                                                    const Words& module,
                                                    const char* entry_point) {
  VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  code.codeSize = module.size() * sizeof(uint32_t);
  code.pCode = module.data();
  VkPipelineShaderStageCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO};
  info.stage = stage;
  info.pName = entry_point;
  info.module = cleanup_.Create(device_.handle(), "load the module", code,
                                vkCreateShaderModule, vkDestroyShaderModule);
  return info;
}

VkPipelineShaderStageCreateInfo Pipeline::LoadPartnerStage() {
  return interface_.stage == VK_SHADER_STAGE_FRAGMENT_BIT
             ? LoadStage(VK_SHADER_STAGE_VERTEX_BIT,
                         VertexShaderFor(interface_), "main")
             : LoadStage(VK_SHADER_STAGE_GEOMETRY_BIT,
                         GeometryShaderFor(interface_), "main");
}

void Pipeline::Compile(const Words& module, const Job& job) {
  std::vector<VkSpecializationMapEntry> entries;
  Words values;
  for (const auto& [id, value] : job.spec_constants) {
    entries.push_back({id, static_cast<uint32_t>(values.size() * sizeof(value)),
                       sizeof(value)});
    values.push_back(value);
  }
  const VkSpecializationInfo specialization{Count(entries), entries.data(),
                                            values.size() * sizeof(uint32_t),
                                            values.data()};

  VkPipelineShaderStageCreateInfo stage =
      LoadStage(interface_.stage, module, interface_.entry_point.c_str());
  stage.pSpecializationInfo = &specialization;
  if (draw_state_) {
    std::vector<VkPipelineShaderStageCreateInfo> stages = {stage};
    if (has_partner_stage()) stages.push_back(LoadPartnerStage());
    pipeline_ = draw_state_->CreatePipeline(stages, layout_, flags_);
  } else {
    const VkComputePipelineCreateInfo info{
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, flags_, stage,
        layout_};
    Check(vkCreateComputePipelines(device_.handle(), VK_NULL_HANDLE, 1, &info,
                                   nullptr, &pipeline_),
          "compile the module");
  }
  cleanup_.Add(
      [this] { vkDestroyPipeline(device_.handle(), pipeline_, nullptr); });
}

// A graphics pipeline has executables for the partner stage too.
uint32_t Pipeline::ExecutableIndex() const {
  const auto query = reinterpret_cast<PFN_vkGetPipelineExecutablePropertiesKHR>(
      vkGetDeviceProcAddr(device_.handle(),
                          "vkGetPipelineExecutablePropertiesKHR"));
  const VkPipelineInfoKHR pipeline{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr,
                                   pipeline_};
  uint32_t count = 0;
  Check(query(device_.handle(), &pipeline, &count, nullptr),
        "count the executables");
  std::vector<VkPipelineExecutablePropertiesKHR> all(
      count, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR});
  Check(query(device_.handle(), &pipeline, &count, all.data()),
        "list the executables");
  for (uint32_t i = 0; i < count; ++i) {
    if (all[i].stages & interface_.stage) return i;
  }
  throw Error(device_.name() + " reports no executable for the module");
}

Statistics Pipeline::ReadStatistics() const {
  const auto query = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device_.handle(),
                          "vkGetPipelineExecutableStatisticsKHR"));
  const VkPipelineExecutableInfoKHR executable{
      VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline_,
      ExecutableIndex()};
  uint32_t count = 0;
  Check(query(device_.handle(), &executable, &count, nullptr),
        "count the statistics");
  std::vector<VkPipelineExecutableStatisticKHR> all(
      count, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
  Check(query(device_.handle(), &executable, &count, all.data()),
        "read the statistics");
  Statistics statistics;
  for (const auto& one : all) statistics[one.name] = ValueOf(one);
  return statistics;
}

}  // namespace spvdirect::vulkan
