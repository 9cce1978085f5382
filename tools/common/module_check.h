// Checks that come before the validator. They name the cause where a file is no
// module at all.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_MODULE_CHECK_H_
#define SPIRV_DIRECT_TOOLS_COMMON_MODULE_CHECK_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "source/latest_version_spirv_header.h"
#include "spirv-direct/flags.h"

namespace spvdirect::tools {

// Words before the first instruction.
constexpr size_t kHeaderWords = 5;

constexpr uint32_t FirstWord(spv::Op opcode, size_t word_count) {
  return static_cast<uint32_t>(word_count) << spv::WordCountShift |
         static_cast<uint32_t>(opcode);
}

// True if `bytes` starts as a module does, in either byte order.
bool HasSpirvMagic(std::string_view bytes);

// Turns the contents of a file into words of this machine's byte order, if they
// are whole instructions, not too new for this build, and within limits.h.
MaybeError DecodeModule(std::string_view bytes, std::vector<uint32_t>* words);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_MODULE_CHECK_H_
