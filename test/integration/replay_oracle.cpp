// A driver's harness in small. It knows only what docs/fuzzing.md says about
// the files of `spirv-direct-fuzz corpus`, and runs those that it is given.

#include <algorithm>
#include <iostream>
#include <map>
#include <stdexcept>

#include "nlohmann/json.hpp"
#include "test/support/tools.h"
#include "tools/vulkan/dispatch.h"
#include "tools/vulkan/interface.h"

namespace spvdirect {
namespace {

using nlohmann::json;

vulkan::Slot SlotOf(const json& use, const vulkan::Interface& interface) {
  if (use.at("type") == "address") {
    return {vulkan::Slot::kAddressed,
            use.at("push_constant_offset").get<uint32_t>() / 8};
  }
  const vulkan::Slot slot{use.at("set"), use.at("binding"), use.at("element")};
  const std::map<std::string, VkDescriptorType> types = {
      {"storage", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
      {"uniform", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
      {"uniform_texel", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER}};
  // An optimized module may have lost a binding that it does not use.
  const auto& bindings = interface.sets.at(slot.set);
  const auto found = bindings.find(slot.binding);
  if (found != bindings.end() &&
      found->second.type != types.at(use.at("type"))) {
    throw std::runtime_error("wrong type of " + vulkan::ToString(slot));
  }
  return slot;
}

void Replay(const json& oracle, const vulkan::Words& module) {
  vulkan::Job start;
  start.entry_point = oracle.at("entry_point");
  start.groups = oracle.at("workgroups").at(0);
  for (const json& constant : oracle.at("spec_constants")) {
    start.spec_constants[constant.at("id")] = constant.at("value");
  }
  const vulkan::Interface interface = vulkan::ReadInterface(module, start);
  const vulkan::Pipeline pipeline(test::SharedDevice(), module, start);
  for (const json& run : oracle.at("runs")) {
    vulkan::Job job = start;
    run.at("push_constants").get_to(job.push_constants);
    vulkan::Buffers changed;
    for (const json& buffer : run.at("buffers")) {
      const vulkan::Slot memory = SlotOf(buffer.at("uses").at(0), interface);
      buffer.at("input").get_to(job.buffers[memory]);
      if (buffer.at("expected") != buffer.at("input")) {
        buffer.at("expected").get_to(changed[memory]);
      }
      for (const json& use : buffer.at("uses")) {
        const vulkan::Slot slot = SlotOf(use, interface);
        job.aliases[slot] = memory;
        if (slot.set == vulkan::Slot::kAddressed) {
          job.addresses = std::max(job.addresses, slot.binding + 1);
        }
      }
    }
    vulkan::Dispatch dispatch(pipeline, job);
    dispatch.Submit();
    const std::string difference =
        vulkan::DescribeDifference(changed, dispatch.ChangedBuffers());
    if (!difference.empty()) throw std::runtime_error(difference);
  }
}

void ReplayFile(const test::Path& path) {
  const json oracle = json::parse(test::ReadFile(path));
  if (oracle.at("format") != "spirv-direct-oracle" ||
      oracle.at("version") != 1) {
    throw std::runtime_error("unknown format");
  }
  if (oracle.at("needs_one_subgroup") || oracle.at("modules").empty()) return;
  const std::string name = oracle.at("modules").at(0);
  Replay(oracle, test::ReadWords(path.parent_path() / name));
  std::cout << "ok " << name << "\n";
}

}  // namespace
}  // namespace spvdirect

int main(int argc, char** argv) {
  int status = 0;
  for (int i = 1; i < argc; ++i) {
    try {
      spvdirect::ReplayFile(argv[i]);
    } catch (const std::exception& error) {
      std::cerr << argv[i] << ": " << error.what() << "\n";
      status = 1;
    }
  }
  return status;
}
