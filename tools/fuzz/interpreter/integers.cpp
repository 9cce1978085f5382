#include <algorithm>
#include <bitset>

#include "spirv/unified1/GLSL.std.450.h"
#include "tools/fuzz/interpreter/components.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;

// The first set bit in steps from `start`, or -1.
Cell FindBit(uint64_t bits, int start, int step) {
  if (bits == 0) return OfSigned(-1);
  while ((bits >> start & 1) == 0) start += step;
  return OfSigned(start);
}

Cell Reverse(uint64_t bits, uint32_t width) {
  std::bitset<64> reversed;
  for (uint32_t i = 0; i < width; ++i) {
    reversed[width - 1 - i] = (bits >> i & 1) != 0;
  }
  return Of(reversed.to_ullong());
}

Cell ExtractField(const Operands& in, bool is_signed) {
  const auto [base, offset, count] = in.u;
  if (offset > in.width || count > in.width - offset) return {};
  if (count == 0) return Of(0);
  const auto width = static_cast<uint32_t>(count);
  const uint64_t field = Truncate(base >> offset, width);
  return is_signed ? OfSigned(SignExtend(field, width)) : Of(field);
}

Cell DivideSigned(Op opcode, int64_t dividend, int64_t divisor) {
  if (divisor == 0 || (divisor == -1 && dividend == INT64_MIN)) return {};
  if (opcode == Op::OpSDiv) return OfSigned(dividend / divisor);
  int64_t remainder = dividend % divisor;
  if (opcode == Op::OpSMod && remainder != 0 && (remainder ^ divisor) < 0) {
    remainder += divisor;
  }
  return OfSigned(remainder);
}

std::optional<Cell> Comparison(Op opcode, const Operands& in) {
  const auto& [u, s, f, width] = in;
  switch (opcode) {
    case Op::OpIEqual:
    case Op::OpLogicalEqual:
      return OfBool(u[0] == u[1]);
    case Op::OpINotEqual:
    case Op::OpLogicalNotEqual:
      return OfBool(u[0] != u[1]);
    case Op::OpULessThan:
      return OfBool(u[0] < u[1]);
    case Op::OpULessThanEqual:
      return OfBool(u[0] <= u[1]);
    case Op::OpUGreaterThan:
      return OfBool(u[0] > u[1]);
    case Op::OpUGreaterThanEqual:
      return OfBool(u[0] >= u[1]);
    case Op::OpSLessThan:
      return OfBool(s[0] < s[1]);
    case Op::OpSLessThanEqual:
      return OfBool(s[0] <= s[1]);
    case Op::OpSGreaterThan:
      return OfBool(s[0] > s[1]);
    case Op::OpSGreaterThanEqual:
      return OfBool(s[0] >= s[1]);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Cell> IntegerInstruction(Op opcode, const Operands& in) {
  const auto& [u, s, f, width] = in;
  switch (opcode) {
    case Op::OpIAdd:
      return Of(u[0] + u[1]);
    case Op::OpISub:
      return Of(u[0] - u[1]);
    case Op::OpSNegate:
      return Of(0 - u[0]);
    case Op::OpIMul:
      return Of(u[0] * u[1]);
    case Op::OpUDiv:
      return u[1] != 0 ? Of(u[0] / u[1]) : Cell{};
    case Op::OpUMod:
      return u[1] != 0 ? Of(u[0] % u[1]) : Cell{};
    case Op::OpSDiv:
    case Op::OpSRem:
    case Op::OpSMod:
      return DivideSigned(opcode, s[0], s[1]);
    case Op::OpShiftLeftLogical:
      return u[1] < width ? Of(u[0] << u[1]) : Cell{};
    case Op::OpShiftRightLogical:
      return u[1] < width ? Of(u[0] >> u[1]) : Cell{};
    case Op::OpShiftRightArithmetic:
      return u[1] < width ? OfSigned(s[0] >> u[1]) : Cell{};
    case Op::OpBitwiseAnd:
    case Op::OpLogicalAnd:
      return Of(u[0] & u[1]);
    case Op::OpBitwiseOr:
    case Op::OpLogicalOr:
      return Of(u[0] | u[1]);
    case Op::OpBitwiseXor:
      return Of(u[0] ^ u[1]);
    case Op::OpNot:
    case Op::OpLogicalNot:
      return Of(~u[0]);
    case Op::OpUConvert:
      return Of(u[0]);
    case Op::OpSConvert:
      return OfSigned(s[0]);
    case Op::OpBitCount:
      return Of(std::bitset<64>(u[0]).count());
    case Op::OpBitReverse:
      return Reverse(u[0], width);
    case Op::OpBitFieldUExtract:
    case Op::OpBitFieldSExtract:
      return ExtractField(in, opcode == Op::OpBitFieldSExtract);
    default:
      return Comparison(opcode, in);
  }
}

std::optional<Cell> ExtendedIntegerInstruction(uint32_t number,
                                               const Operands& in) {
  const auto& [u, s, f, width] = in;
  switch (number) {
    case GLSLstd450UMin:
      return Of(std::min(u[0], u[1]));
    case GLSLstd450UMax:
      return Of(std::max(u[0], u[1]));
    case GLSLstd450UClamp:
      return Of(std::min(std::max(u[0], u[1]), u[2]));
    case GLSLstd450SMin:
      return OfSigned(std::min(s[0], s[1]));
    case GLSLstd450SMax:
      return OfSigned(std::max(s[0], s[1]));
    case GLSLstd450SClamp:
      return OfSigned(std::min(std::max(s[0], s[1]), s[2]));
    case GLSLstd450SAbs:
      return Of(s[0] < 0 ? 0 - u[0] : u[0]);
    case GLSLstd450SSign:
      return OfSigned(std::clamp<int64_t>(s[0], -1, 1));
    case GLSLstd450FindILsb:
      return FindBit(u[0], 0, 1);
    case GLSLstd450FindUMsb:
      return FindBit(u[0], 63, -1);
    case GLSLstd450FindSMsb:
      return FindBit(static_cast<uint64_t>(s[0] < 0 ? ~s[0] : s[0]), 63, -1);
    default:
      return std::nullopt;
  }
}

}  // namespace spvdirect::fuzz
