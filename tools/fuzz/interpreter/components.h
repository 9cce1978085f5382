// What arithmetic instructions make of one component of their operands.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_COMPONENTS_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_COMPONENTS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "tools/fuzz/interpreter/module.h"

namespace spvdirect::fuzz {

// Each operand, read as an unsigned number, a signed one and a float.
struct Operands {
  std::array<uint64_t, 3> u{};
  std::array<int64_t, 3> s{};
  std::array<double, 3> f{};
  uint32_t width = 32;  // Of the result.
};

inline Cell Of(uint64_t bits) { return {bits, true}; }
inline Cell OfSigned(int64_t bits) { return Of(static_cast<uint64_t>(bits)); }
inline Cell OfBool(bool truth) { return Of(truth ? 1 : 0); }

// Floats of 16 and 32 bits. Encoding rounds to nearest even.
double DecodeFloat(uint64_t bits, uint32_t width);
Cell EncodeFloat(double number, uint32_t width);

// These return nothing for an instruction that is not theirs. `number` is one
// of GLSL.std.450. The caller drops the bits above the result's width.
std::optional<Cell> IntegerInstruction(spv::Op opcode, const Operands& in);
std::optional<Cell> ExtendedIntegerInstruction(uint32_t number,
                                               const Operands& in);
std::optional<Cell> FloatInstruction(spv::Op opcode, const Operands& in);
std::optional<Cell> ExtendedFloatInstruction(uint32_t number,
                                             const Operands& in);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_COMPONENTS_H_
