// How a scalar is held in 64 bits: its own bits, with zeros above them.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_SCALARS_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_SCALARS_H_

#include <cstdint>
#include <optional>

#include "tools/fuzz/generator/types.h"

namespace spvdirect::fuzz {

uint64_t AllOnes(const Type* scalar);
uint64_t SignBit(const Type* scalar);

// The number that the bits of a signed integer, or of a float, stand for.
int64_t SignedValue(const Type* scalar, uint64_t bits);
double FloatValue(const Type* scalar, uint64_t bits);

// The bits of `number`, if it is exactly a normal float of this type, or zero.
// Vulkan leaves the rounding mode, denormals and infinities to the driver.
std::optional<uint64_t> FloatBits(const Type* scalar, double number);

// The bits of a whole number. An integer wraps, and a float must hold it.
uint64_t ScalarBits(const Type* scalar, uint64_t number);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_SCALARS_H_
