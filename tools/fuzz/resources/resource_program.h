// A family of illegal programs, as HLSL front ends and rust-gpu emit them: they
// keep buffers, textures and pointers in variables, structs and arrays, pass
// and return them, and choose between them.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_RESOURCE_PROGRAM_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_RESOURCE_PROGRAM_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "tools/fuzz/checker/specimen.h"

namespace spvdirect::fuzz::resources {

// Each statement is drawn from a seed of its own, and every variable is set
// before the first. So any of them can be left out.
struct ResourceProgram {
  uint32_t seed = 0;
  std::vector<std::vector<uint32_t>> functions;  // Callees first.
};

ResourceProgram GenerateResourceProgram(uint32_t seed);

// The expected results are the interpreter's. Throws std::runtime_error if the
// module does not run, which is a fault of the generator.
Specimen MakeSpecimen(const ResourceProgram& program);

ResourceProgram Shrink(
    ResourceProgram program,
    const std::function<bool(const ResourceProgram&)>& still_fails);

}  // namespace spvdirect::fuzz::resources

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_RESOURCE_PROGRAM_H_
