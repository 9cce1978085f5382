#include "test/harness/host_view.h"

#include <algorithm>

#include "tools/vulkan/instructions.h"

namespace spvdirect::test {
namespace {

bool HostSees(spv::Decoration decoration) {
  switch (decoration) {
    case spv::Decoration::Binding:
    case spv::Decoration::BuiltIn:
    case spv::Decoration::DescriptorSet:
    case spv::Decoration::LinkageAttributes:
    case spv::Decoration::Location:
    case spv::Decoration::SpecId:
      return true;
    default:
      return false;
  }
}

}  // namespace

HostView ReadHostView(const Words& module) {
  HostView view;
  view.version = module.at(1);
  for (const vulkan::Instruction& it : vulkan::ParseInstructions(module)) {
    Words words = it.operands;
    if (it.opcode == spv::Op::OpCapability) {
      view.capabilities.insert(words[0]);
      continue;
    }
    if (it.opcode == spv::Op::OpEntryPoint) {
      // The name ends with the first word whose last byte is 0.
      const auto last =
          std::find_if(words.begin() + 2, words.end(),
                       [](uint32_t word) { return !(word >> 24); });
      words.erase(last + 1, words.end());
      words[1] = words[0];
    } else if (it.opcode != spv::Op::OpDecorate ||
               !HostSees(spv::Decoration{words[1]})) {
      continue;
    }
    words[0] = static_cast<uint32_t>(it.opcode);
    view.declarations.insert(words);
  }
  return view;
}

}  // namespace spvdirect::test
