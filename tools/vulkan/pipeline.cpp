#include "tools/vulkan/pipeline.h"

#include <algorithm>
#include <chrono>

namespace spvdirect::vulkan {
namespace {

const std::string& ChooseEntryPoint(const Interface& interface,
                                    const std::string& wanted) {
  const auto& names = interface.entry_points;
  const auto found = wanted.empty()
                         ? names.begin()
                         : std::find(names.begin(), names.end(), wanted);
  if (found == names.end()) {
    throw Error("the module has no compute entry point" +
                (wanted.empty() ? "" : " named " + wanted));
  }
  return *found;
}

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

}  // namespace

Pipeline::Pipeline(const Device& device, const Words& module, const Job& job)
    : device_(device), interface_(ReadInterface(module)) {
  CreateLayout();
  const auto start = std::chrono::steady_clock::now();
  Compile(module, job);
  build_ms_ = std::chrono::duration<double, std::milli>(
                  std::chrono::steady_clock::now() - start)
                  .count();
}

void Pipeline::CreateLayout() {
  for (const auto& set : interface_.sets) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    bindings.reserve(set.size());
    for (const auto& [number, binding] : set) bindings.push_back(binding);
    VkDescriptorSetLayoutCreateInfo info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    info.bindingCount = static_cast<uint32_t>(bindings.size());
    info.pBindings = bindings.data();
    set_layouts_.push_back(cleanup_.Create(
        device_.handle(), "lay out a descriptor set", info,
        vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout));
  }
  const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                  Job::kPushConstantWords * sizeof(uint32_t)};
  VkPipelineLayoutCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  info.setLayoutCount = static_cast<uint32_t>(set_layouts_.size());
  info.pSetLayouts = set_layouts_.data();
  info.pushConstantRangeCount = 1;
  info.pPushConstantRanges = &range;
  layout_ = cleanup_.Create(device_.handle(), "lay out the pipeline", info,
                            vkCreatePipelineLayout, vkDestroyPipelineLayout);
}

void Pipeline::Compile(const Words& module, const Job& job) {
  std::vector<VkSpecializationMapEntry> entries;
  Words values;
  for (const auto& [id, value] : job.spec_constants) {
    entries.push_back({id, static_cast<uint32_t>(values.size() * sizeof(value)),
                       sizeof(value)});
    values.push_back(value);
  }
  const VkSpecializationInfo specialization{
      static_cast<uint32_t>(entries.size()), entries.data(),
      values.size() * sizeof(uint32_t), values.data()};

  VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  code.codeSize = module.size() * sizeof(uint32_t);
  code.pCode = module.data();

  VkComputePipelineCreateInfo info{
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  if (device_.has_statistics()) {
    info.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
  }
  info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  info.stage.pName = ChooseEntryPoint(interface_, job.entry_point).c_str();
  info.stage.module =
      cleanup_.Create(device_.handle(), "load the module", code,
                      vkCreateShaderModule, vkDestroyShaderModule);
  info.stage.pSpecializationInfo = &specialization;
  info.layout = layout_;
  Check(vkCreateComputePipelines(device_.handle(), VK_NULL_HANDLE, 1, &info,
                                 nullptr, &pipeline_),
        "compile the module");
  cleanup_.Add(
      [this] { vkDestroyPipeline(device_.handle(), pipeline_, nullptr); });
}

std::map<std::string, double> Pipeline::Statistics() const {
  if (!device_.has_statistics()) {
    throw Error(device_.name() + " reports no pipeline statistics");
  }
  const auto query = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device_.handle(),
                          "vkGetPipelineExecutableStatisticsKHR"));
  const VkPipelineExecutableInfoKHR executable{
      VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline_, 0};
  uint32_t count = 0;
  Check(query(device_.handle(), &executable, &count, nullptr),
        "count the statistics");
  std::vector<VkPipelineExecutableStatisticKHR> all(
      count, {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR});
  Check(query(device_.handle(), &executable, &count, all.data()),
        "read the statistics");
  std::map<std::string, double> statistics;
  for (const auto& one : all) statistics[one.name] = ValueOf(one);
  return statistics;
}

}  // namespace spvdirect::vulkan
