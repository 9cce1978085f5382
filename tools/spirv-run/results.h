// Finds out whether two versions of a shader write the same from seeded inputs.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_RESULTS_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_RESULTS_H_

#include "tools/spirv-run/command_line.h"
#include "tools/spirv-run/comparison.h"
#include "tools/vulkan/device.h"

namespace spvdirect::run {

// For a child process: see isolation.h.
vulkan::Device OpenRunner(const CommandLine& line);

// Sets the result of `module`, or its status if only `after` fails to run.
void CompareResults(const CommandLine& line, const vulkan::Words& before,
                    const vulkan::Words& after, Module& module);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_RESULTS_H_
