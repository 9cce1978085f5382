// A binary module as a list of instructions.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_INSTRUCTIONS_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_INSTRUCTIONS_H_

#include <cstdint>
#include <vector>

#include "spirv/unified1/spirv.hpp11"

namespace spvdirect::vulkan {

struct Instruction {
  spv::Op opcode = spv::Op::OpNop;
  uint32_t type = 0;               // 0 if it has none.
  uint32_t result = 0;             // 0 if it has none.
  std::vector<uint32_t> operands;  // The words after those.
};

// Throws Error for a damaged module.
std::vector<Instruction> ParseInstructions(const std::vector<uint32_t>& module);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_INSTRUCTIONS_H_
