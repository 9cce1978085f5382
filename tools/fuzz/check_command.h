#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECK_COMMAND_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECK_COMMAND_H_

#include "tools/fuzz/arguments.h"

namespace spvdirect::fuzz {

// `spirv-direct-fuzz check`. Returns the exit status.
int CheckCommand(const Arguments& arguments);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECK_COMMAND_H_
