// Writes a generated program as SPIR-V, in the ways of producers other than
// glslang. The module may pass pointers that Vulkan forbids.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_SPIRV_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_SPIRV_H_

#include "tools/fuzz/generator/program.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

vulkan::Words EmitSpirv(const Program& program);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_SPIRV_H_
