#include "tools/vulkan/instructions.h"

#include <string>

#include "spirv-tools/libspirv.hpp"
#include "tools/vulkan/error.h"

namespace spvdirect::vulkan {

std::vector<Instruction> ParseInstructions(
    const std::vector<uint32_t>& module) {
  std::vector<Instruction> instructions;
  spv_diagnostic diagnostic = nullptr;
  const bool parsed =
      spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
          .Parse(
              module,
              [](spv_endianness_t, const spv_parsed_header_t&) {
                return SPV_SUCCESS;
              },
              [&](const spv_parsed_instruction_t& it) {
                const int first = 1 + (it.type_id != 0) + (it.result_id != 0);
                instructions.push_back(
                    {static_cast<spv::Op>(it.opcode),
                     it.type_id,
                     it.result_id,
                     {it.words + first, it.words + it.num_words}});
                return SPV_SUCCESS;
              },
              &diagnostic);
  const std::string message = diagnostic ? diagnostic->error : "";
  spvDiagnosticDestroy(diagnostic);
  if (!parsed) throw Error("not a SPIR-V module: " + message);
  return instructions;
}

}  // namespace spvdirect::vulkan
