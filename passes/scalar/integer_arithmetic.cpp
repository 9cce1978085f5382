#include "passes/scalar/integer_arithmetic.h"

#include <algorithm>
#include <bitset>

namespace spvdirect {
namespace {

using spv::Op;
using Bits = std::optional<uint64_t>;

Bits Divide(Op opcode, const NumberType& type, uint64_t a, uint64_t b) {
  if (b == 0) return {};
  if (opcode == Op::OpUDiv) return a / b;
  if (opcode == Op::OpUMod) return a % b;
  const int64_t x = type.Signed(a);
  const int64_t y = type.Signed(b);
  if (y == -1 && a == (type.mask() >> 1) + 1) return {};
  if (opcode == Op::OpSDiv) return x / y;
  const int64_t remainder = x % y;
  // OpSMod takes the sign of the divisor.
  const bool wraps =
      opcode == Op::OpSMod && remainder != 0 && (remainder < 0) != (y < 0);
  return wraps ? remainder + y : remainder;
}

Bits Field(const NumberType& type, uint64_t offset, uint64_t count) {
  if (offset >= type.width || count == 0 || count > type.width - offset)
    return {};
  return NumberType{NumberType::kInteger, static_cast<uint32_t>(count)}.mask()
         << offset;
}

uint64_t HighestBit(uint64_t bits) {
  uint64_t position = ~uint64_t{0};
  for (; bits != 0; bits >>= 1) ++position;
  return position;
}

}  // namespace

Bits EvaluateInteger(Op opcode, const NumberType& type, uint64_t a, uint64_t b,
                     uint64_t c, uint64_t d) {
  const int64_t x = type.Signed(a);
  const int64_t y = type.Signed(b);
  // clang-format off
  switch (opcode) {
    case Op::OpIAdd: return a + b;
    case Op::OpISub: return a - b;
    case Op::OpIMul: return a * b;
    case Op::OpSNegate: return 0 - a;
    case Op::OpUConvert: return a;
    case Op::OpSConvert: return x;
    case Op::OpNot: case Op::OpLogicalNot: return ~a;
    case Op::OpBitwiseAnd: case Op::OpLogicalAnd: return a & b;
    case Op::OpBitwiseOr: case Op::OpLogicalOr: return a | b;
    case Op::OpBitwiseXor: return a ^ b;
    case Op::OpBitCount: return std::bitset<64>(a).count();
    case Op::OpShiftLeftLogical: return b < type.width ? Bits(a << b) : Bits();
    case Op::OpShiftRightLogical: return b < type.width ? Bits(a >> b) : Bits();
    case Op::OpShiftRightArithmetic: return b < type.width ? Bits(x >> b) : Bits();
    case Op::OpIEqual: case Op::OpLogicalEqual: return a == b;
    case Op::OpINotEqual: case Op::OpLogicalNotEqual: return a != b;
    case Op::OpULessThan: return a < b;
    case Op::OpULessThanEqual: return a <= b;
    case Op::OpUGreaterThan: return a > b;
    case Op::OpUGreaterThanEqual: return a >= b;
    case Op::OpSLessThan: return x < y;
    case Op::OpSLessThanEqual: return x <= y;
    case Op::OpSGreaterThan: return x > y;
    case Op::OpSGreaterThanEqual: return x >= y;
    case Op::OpUDiv: case Op::OpSDiv: case Op::OpUMod: case Op::OpSRem: case Op::OpSMod:
      return Divide(opcode, type, a, b);
    default: break;
  }
  // clang-format on
  if (opcode == Op::OpBitFieldInsert) {
    if (const Bits field = Field(type, c, d))
      return (a & ~*field) | (b << c & *field);
  } else if (opcode == Op::OpBitFieldUExtract ||
             opcode == Op::OpBitFieldSExtract) {
    if (const Bits field = Field(type, b, c)) {
      const uint64_t part = (a & *field) >> b;
      return opcode == Op::OpBitFieldUExtract
                 ? part
                 : NumberType{NumberType::kInteger, static_cast<uint32_t>(c)}
                       .Signed(part);
    }
  }
  return {};
}

Bits EvaluateInteger(GLSLstd450 function, const NumberType& type, uint64_t a,
                     uint64_t b, uint64_t c) {
  const int64_t x = type.Signed(a);
  const int64_t y = type.Signed(b);
  const int64_t z = type.Signed(c);
  // clang-format off
  switch (function) {
    case GLSLstd450SAbs: return x < 0 ? 0 - a : a;
    case GLSLstd450SSign: return std::clamp<int64_t>(x, -1, 1);
    case GLSLstd450UMin: return std::min(a, b);
    case GLSLstd450SMin: return std::min(x, y);
    case GLSLstd450UMax: return std::max(a, b);
    case GLSLstd450SMax: return std::max(x, y);
    case GLSLstd450UClamp: return b <= c ? Bits(std::clamp(a, b, c)) : Bits();
    case GLSLstd450SClamp: return y <= z ? Bits(std::clamp(x, y, z)) : Bits();
    case GLSLstd450FindILsb: return HighestBit(a & (0 - a));
    case GLSLstd450FindUMsb: return HighestBit(a);
    case GLSLstd450FindSMsb: return HighestBit(x < 0 ? ~x : x);
    default: return {};
  }
  // clang-format on
}

}  // namespace spvdirect
