// Says where in the source an instruction comes from, for messages.

#ifndef SPIRV_DIRECT_PASSES_IR_SOURCE_LOCATION_H_
#define SPIRV_DIRECT_PASSES_IR_SOURCE_LOCATION_H_

#include <cstdint>
#include <string>
#include <utility>

#include "passes/ir/module_index.h"

namespace spvdirect {

// The file and the line number that an OpLine or a DebugLine gives.
std::pair<std::string, uint32_t> ReadSourceLine(const ModuleIndex& module,
                                                const Instruction& line);

// 'name', or '%7' if it has none.
std::string QuotedName(const ModuleIndex& module, Id id);

// " in function 'f' at a.hlsl:3", or as much of that as is known. It searches
// the module, so it is only for errors.
std::string DescribeLocation(const ModuleIndex& module,
                             const Instruction* inst);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_SOURCE_LOCATION_H_
