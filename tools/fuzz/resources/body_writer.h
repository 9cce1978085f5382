// Writes one function of a resource program.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_BODY_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_BODY_WRITER_H_

#include <cstdint>
#include <vector>

#include "tools/fuzz/resources/module_writer.h"

namespace spvdirect::fuzz::resources {

// `seed` decides all but the statements. It may call the functions before it.
void WriteFunction(ModuleWriter& module, uint32_t seed,
                   const std::vector<uint32_t>& statements, bool is_main);

}  // namespace spvdirect::fuzz::resources

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_BODY_WRITER_H_
