#include "tools/vulkan/interface.h"

#include <unordered_map>
#include <utility>

#include "tools/vulkan/error.h"
#include "tools/vulkan/instructions.h"

namespace spvdirect::vulkan {
namespace {

class InterfaceReader {
 public:
  Interface Read(const std::vector<Instruction>& instructions) {
    for (const Instruction& instruction : instructions) {
      const Words& operands = instruction.operands;
      definitions_[instruction.result] = &instruction;
      if (instruction.opcode == spv::Op::OpEntryPoint &&
          spv::ExecutionModel{operands[0]} == spv::ExecutionModel::GLCompute) {
        interface_.entry_points.emplace_back(
            reinterpret_cast<const char*>(&operands[2]));
      } else if (instruction.opcode == spv::Op::OpDecorate) {
        decorations_[{operands[0], spv::Decoration{operands[1]}}] =
            operands.back();
      } else if (instruction.opcode == spv::Op::OpVariable &&
                 decorations_.count(
                     {instruction.result, spv::Decoration::Binding})) {
        AddDescriptor(instruction);
      }
    }
    return interface_;
  }

 private:
  const Instruction& Definition(uint32_t id) const {
    return *definitions_.at(id);
  }

  void AddDescriptor(const Instruction& variable) {
    VkDescriptorSetLayoutBinding binding{};
    binding.binding = decorations_[{variable.result, spv::Decoration::Binding}];
    binding.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT;
    binding.descriptorCount = 1;
    const Instruction* type =
        &Definition(Definition(variable.type).operands.at(1));
    if (type->opcode == spv::Op::OpTypeArray) {
      binding.descriptorCount = Definition(type->operands[1]).operands.at(0);
      type = &Definition(type->operands[0]);
    } else if (type->opcode == spv::Op::OpTypeRuntimeArray) {
      binding.descriptorCount = Interface::kRuntimeDescriptors;
      type = &Definition(type->operands[0]);
    }
    binding.descriptorType =
        DescriptorType(spv::StorageClass{variable.operands[0]}, *type);

    const size_t set =
        decorations_[{variable.result, spv::Decoration::DescriptorSet}];
    if (set >= interface_.sets.size()) interface_.sets.resize(set + 1);
    interface_.sets[set][binding.binding] = binding;
  }

  VkDescriptorType DescriptorType(spv::StorageClass storage,
                                  const Instruction& type) const {
    if (storage == spv::StorageClass::StorageBuffer ||
        decorations_.count({type.result, spv::Decoration::BufferBlock})) {
      return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
    if (storage == spv::StorageClass::Uniform) {
      return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    if (type.opcode == spv::Op::OpTypeImage &&
        spv::Dim{type.operands[1]} == spv::Dim::Buffer) {
      const bool sampled = type.operands[5] == 1;
      return sampled ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                     : VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    }
    throw Error("only buffers and texel buffers can be bound");
  }

  std::unordered_map<uint32_t, const Instruction*> definitions_;
  std::map<std::pair<uint32_t, spv::Decoration>, uint32_t> decorations_;
  Interface interface_;
};

}  // namespace

Interface ReadInterface(const Words& module) {
  return InterfaceReader().Read(ParseInstructions(module));
}

}  // namespace spvdirect::vulkan
