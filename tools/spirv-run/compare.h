// spirv-run compare BEFORE AFTER

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMPARE_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMPARE_H_

#include "tools/spirv-run/command_line.h"

namespace spvdirect::run {

// Throws if it cannot start, or finds nothing to compare.
ExitStatus Compare(const CommandLine& line);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMPARE_H_
