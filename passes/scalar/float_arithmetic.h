// Floats of 16, 32 and 64 bits, computed as doubles. A result that does not
// exist is NaN, and so is every number that is neither normal nor zero.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_FLOAT_ARITHMETIC_H_
#define SPIRV_DIRECT_PASSES_SCALAR_FLOAT_ARITHMETIC_H_

#include <cstdint>
#include <optional>

#include "source/latest_version_spirv_header.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spvdirect {

double DecodeFloat(uint64_t bits, uint32_t width);
// Rounds to the nearest even.
double RoundFloat(double value, uint32_t width);
// `value` is rounded already, and is not NaN.
uint64_t EncodeFloat(double value, uint32_t width);

// One component, before the last rounding.
double EvaluateFloat(spv::Op opcode, double a, double b);
double EvaluateFloat(GLSLstd450 function, uint32_t width, double a, double b,
                     double c);
std::optional<bool> CompareFloats(spv::Op opcode, double a, double b);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_FLOAT_ARITHMETIC_H_
