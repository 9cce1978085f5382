// The names in a generated program's source.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_NAMES_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_NAMES_H_

#include <string>
#include <vector>

#include "tools/fuzz/generator/program.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

// Indexed as the program's tables are.
struct Names {
  std::vector<std::string> variables;
  std::vector<std::string> functions;
  std::vector<std::string> types;
  std::vector<std::vector<std::string>> members;
};

Names PlainNames(const Program& program);

// Names that GLSL accepts and that trouble a cross-compiler: keywords and
// built-ins of HLSL, MSL and WGSL, repeats, and locals that hide globals. What
// the host sees through reflection keeps its plain name.
Names HostileNames(const Program& program);

// Gives some functions, Private variables and locals of a compiled program the
// names that only another front end could: GLSL's keywords, `main`, duplicates
// in one scope, characters that no language allows.
vulkan::Words WithForeignNames(const vulkan::Words& module, uint32_t seed);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_NAMES_H_
