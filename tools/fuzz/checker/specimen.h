// A generated program as a module, with what it must compute.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SPECIMEN_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SPECIMEN_H_

#include <string>
#include <vector>

#include "tools/fuzz/checker/validity.h"
#include "tools/fuzz/generator/evaluator.h"
#include "tools/fuzz/generator/generator.h"

namespace spvdirect::fuzz {

struct Specimen {
  std::string env_name;  // Such as "vulkan1.1".
  spv_target_env env = SPV_ENV_VULKAN_1_0;
  // GLSL, or pseudo-code if glslang did not make the module.
  std::string source;
  vulkan::Words module;
  bool is_from_glslang = false;
  bool is_basic = true;  // As its program is.
  bool is_legal = true;  // Valid with no relaxation.
  // Its control flow may be more than a driver can compile correctly.
  bool may_trip_drivers = false;
  std::vector<Expectation> runs;
};

// Throws std::runtime_error if the program does not give a valid module, which
// is a fault of the generator.
Specimen MakeSpecimen(const Program& program);

// A portable GLSL program with hostile names. Its module has more of them than
// its source can: see WithForeignNames().
Specimen MakeHostileSpecimen(uint32_t seed);

// Whether two of its variables are one buffer, by their binding or by what is
// bound. They need not be decorated Aliased.
bool OverlapsBuffers(const Specimen& specimen);

// How the device's results for `module` differ from the expected; empty if they
// do not.
std::string DifferenceOnDevice(const Specimen& specimen,
                               const vulkan::Words& module);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SPECIMEN_H_
