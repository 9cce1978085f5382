// Runs subgroup operations. The workgroup is one subgroup.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_SUBGROUP_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_SUBGROUP_H_

#include <cstdint>
#include <map>
#include <vector>

#include "tools/fuzz/interpreter/module.h"

namespace spvdirect::fuzz {

// The registers of the active invocations, by their index.
using ActiveRegisters = std::map<uint32_t, std::vector<Cell>*>;

bool IsSubgroupOperation(spv::Op opcode);

// Returns false if it does not know the operation.
bool RunSubgroupOperation(const Module& module,
                          const vulkan::Instruction& instruction,
                          const ActiveRegisters& active);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_SUBGROUP_H_
