#ifndef SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_PROCESS_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_PROCESS_H_

#include "tools/spirv-direct/command_line.h"
#include "tools/spirv-direct/work_list.h"

namespace spvdirect::batch {

// Whether the flags that go to upstream's main are right. Prints why not.
bool CheckOptimizerFlags(const CommandLine& line);

// Reads, optimizes and writes one module. If that crashes or runs out of
// memory, only `item` fails.
void Process(const CommandLine& line, Item* item);

}  // namespace spvdirect::batch

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_PROCESS_H_
