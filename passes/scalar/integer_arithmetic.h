// One component of an instruction on integers or bools. Empty where it is
// undefined.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_INTEGER_ARITHMETIC_H_
#define SPIRV_DIRECT_PASSES_SCALAR_INTEGER_ARITHMETIC_H_

#include <optional>

#include "passes/scalar/constant_arithmetic.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spvdirect {

// `type` is that of `a`. The caller cuts the result to its own width.
std::optional<uint64_t> EvaluateInteger(spv::Op opcode, const NumberType& type,
                                        uint64_t a, uint64_t b, uint64_t c,
                                        uint64_t d);
std::optional<uint64_t> EvaluateInteger(GLSLstd450 function,
                                        const NumberType& type, uint64_t a,
                                        uint64_t b, uint64_t c);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_INTEGER_ARITHMETIC_H_
