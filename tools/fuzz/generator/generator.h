// Makes small compute programs that are dense in copies and pointer arguments,
// and in code that only looks like them. Most also have arithmetic and control
// flow for a scalar optimizer to get wrong.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_GENERATOR_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_GENERATOR_H_

#include <cstdint>

#include "tools/fuzz/generator/program.h"

namespace spvdirect::fuzz {

enum class Profile {
  kAll,
  // Basic GLSL that any device runs and that SPIRV-Cross can turn into HLSL.
  kPortable,
};

// The program has a meaning on the inputs of Evaluate(): it is free of races,
// stays in bounds and computes with no undefined value.
Program Generate(uint32_t seed, Profile profile = Profile::kAll);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_GENERATOR_H_
