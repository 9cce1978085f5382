// Prints a generated program as GLSL, and compiles that with glslang.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_GLSL_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_GLSL_H_

#include <string>

#include "tools/fuzz/emit/names.h"
#include "tools/fuzz/generator/program.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

// A program in another language comes out as pseudo-code.
std::string EmitGlsl(const Program& program, const Names& names);

// Compiles `source` with no optimization, for the program's version of SPIR-V.
// Returns nothing, and sets `log`, on an error.
vulkan::Words CompileGlsl(const Program& program, const std::string& source,
                          std::string& log);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_GLSL_H_
