#include "tools/fuzz/checker/oracle.h"

#include <stdexcept>

#include "nlohmann/json.hpp"
#include "test/harness/host_view.h"
#include "test/support/files.h"
#include "tools/vulkan/interface.h"

namespace spvdirect::fuzz {
namespace {

using Json = nlohmann::ordered_json;
using vulkan::Slot;

// Raise it when a key goes or changes its meaning. New keys do not count.
constexpr int kVersion = 1;

const char* TypeName(const vulkan::Descriptor& descriptor) {
  if (descriptor.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) return "storage";
  if (descriptor.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) return "uniform";
  if (descriptor.type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER &&
      descriptor.image.format.handle == VK_FORMAT_R32_UINT) {
    return "uniform_texel";
  }
  throw std::runtime_error("the oracle's format lacks a type of descriptor");
}

// The descriptors and addresses that lead to the memory of `buffer`.
Json Uses(const Slot& buffer, const vulkan::Job& job,
          const vulkan::Interface& interface) {
  std::vector<Slot> slots = {buffer};
  for (const auto& [alias, memory] : job.aliases) {
    if (memory == buffer) slots.push_back(alias);
  }
  Json uses = Json::array();
  for (const Slot& slot : slots) {
    if (slot.set == Slot::kAddressed) {
      uses.push_back(
          {{"type", "address"},
           {"push_constant_offset", slot.binding * sizeof(uint64_t)}});
    } else if (slot.set < interface.sets.size() &&
               interface.sets[slot.set].count(slot.binding) != 0) {
      uses.push_back(
          {{"type", TypeName(interface.sets[slot.set].at(slot.binding))},
           {"set", slot.set},
           {"binding", slot.binding},
           {"element", slot.element}});
    }
  }
  return uses;
}

Json ToJson(const Expectation& run, const vulkan::Interface& interface) {
  Json buffers = Json::array();
  for (const auto& [slot, input] : run.job.buffers) {
    const Json uses = Uses(slot, run.job, interface);
    if (uses.empty()) continue;
    const auto changed = run.changed.find(slot);
    buffers.push_back(
        {{"uses", uses},
         {"input", input},
         {"expected", changed == run.changed.end() ? input : changed->second}});
  }
  return {{"push_constants", run.job.push_constants}, {"buffers", buffers}};
}

}  // namespace

void WriteOracle(const Specimen& specimen,
                 const std::vector<std::string>& modules,
                 const std::filesystem::path& path) {
  const vulkan::Job& job = specimen.runs[0].job;
  const vulkan::Interface interface =
      vulkan::ReadInterface(specimen.module, job);
  Json constants = Json::array();
  for (const auto& [id, value] : job.spec_constants) {
    constants.push_back({{"id", id}, {"value", value}});
  }
  Json runs = Json::array();
  for (const Expectation& run : specimen.runs) {
    runs.push_back(ToJson(run, interface));
  }
  const bool uses_subgroups = test::ReadHostView(specimen.module)
                                  .capabilities.count(static_cast<uint32_t>(
                                      spv::Capability::GroupNonUniform)) != 0;
  const Json oracle = {{"format", "spirv-direct-oracle"},
                       {"version", kVersion},
                       {"modules", modules},
                       {"target_env", specimen.env_name},
                       {"entry_point", interface.entry_point},
                       {"workgroups", {job.groups, 1, 1}},
                       {"needs_one_subgroup", uses_subgroups},
                       {"overlaps_buffers", OverlapsBuffers(specimen)},
                       {"spec_constants", constants},
                       {"runs", runs}};
  test::WriteFile(path, oracle.dump() + "\n");
}

}  // namespace spvdirect::fuzz
