#include "passes/scalar/float_arithmetic.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace spvdirect {
namespace {

using spv::Op;

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
constexpr double kPi = 3.14159265358979323846;

struct Format {
  int fraction_bits;
  int bias;
};

Format FormatOf(uint32_t width) {
  return width == 16   ? Format{10, 15}
         : width == 32 ? Format{23, 127}
                       : Format{52, 1023};
}

}  // namespace

double DecodeFloat(uint64_t bits, uint32_t width) {
  const auto [fraction_bits, bias] = FormatOf(width);
  const uint64_t one = uint64_t{1} << fraction_bits;
  const auto exponent =
      static_cast<int>(bits >> fraction_bits & (2 * bias + 1));
  const uint64_t fraction = bits & (one - 1);
  if (exponent == 2 * bias + 1 || (exponent == 0 && fraction != 0))
    return kNone;
  const double size = exponent == 0
                          ? 0
                          : std::ldexp(static_cast<double>(one + fraction),
                                       exponent - bias - fraction_bits);
  return bits >> (width - 1) ? -size : size;
}

double RoundFloat(double value, uint32_t width) {
  if (value == 0) return value;
  if (!std::isnormal(value)) return kNone;
  const auto [fraction_bits, bias] = FormatOf(width);
  const int exponent = std::ilogb(value);
  const double rounded =
      std::ldexp(std::nearbyint(std::ldexp(value, fraction_bits - exponent)),
                 exponent - fraction_bits);
  return exponent < 1 - bias || std::ilogb(rounded) > bias ? kNone : rounded;
}

uint64_t EncodeFloat(double value, uint32_t width) {
  const uint64_t sign = uint64_t{std::signbit(value)} << (width - 1);
  if (value == 0) return sign;
  const auto [fraction_bits, bias] = FormatOf(width);
  const int exponent = std::ilogb(value);
  const auto significand = static_cast<uint64_t>(
      std::ldexp(std::fabs(value), fraction_bits - exponent));
  // The leading 1 of the significand carries into the exponent.
  return sign | ((static_cast<uint64_t>(exponent + bias - 1) << fraction_bits) +
                 significand);
}

double EvaluateFloat(Op opcode, double a, double b) {
  // A product or a quotient of doubles may underflow all the way to zero.
  const auto unless_underflow = [&](double result) {
    return result == 0 && a != 0 && b != 0 ? kNone : result;
  };
  // clang-format off
  switch (opcode) {
    case Op::OpFAdd: return a + b;
    case Op::OpFSub: return a - b;
    case Op::OpFMul: case Op::OpVectorTimesScalar: return unless_underflow(a * b);
    case Op::OpFDiv: return b == 0 ? kNone : unless_underflow(a / b);
    case Op::OpFNegate: return -a;
    case Op::OpFConvert: return a;
    default: return kNone;
  }
  // clang-format on
}

double EvaluateFloat(GLSLstd450 function, uint32_t width, double a, double b,
                     double c) {
  const auto round = [&](double value) { return RoundFloat(value, width); };
  // Which of two zeros is the smaller differs between drivers.
  const auto are_two_zeros = [](double x, double y) {
    return x == y && std::signbit(x) != std::signbit(y);
  };
  // clang-format off
  switch (function) {
    case GLSLstd450FAbs: return std::fabs(a);
    case GLSLstd450FSign: return a == 0 ? a : std::copysign(1.0, a);
    case GLSLstd450Floor: return std::floor(a);
    case GLSLstd450Ceil: return std::ceil(a);
    case GLSLstd450Trunc: return std::trunc(a);
    case GLSLstd450RoundEven: return std::nearbyint(a);
    case GLSLstd450Fract: return a - std::floor(a);
    case GLSLstd450Step: return b < a ? 0 : 1;
    case GLSLstd450FMin: case GLSLstd450NMin: return are_two_zeros(a, b) ? kNone : std::min(a, b);
    case GLSLstd450FMax: case GLSLstd450NMax: return are_two_zeros(a, b) ? kNone : std::max(a, b);
    case GLSLstd450FClamp: case GLSLstd450NClamp:
      return b > c || are_two_zeros(a, b) || are_two_zeros(a, c) ? kNone : std::clamp(a, b, c);
    case GLSLstd450FMix: return round(a * round(1 - c)) + round(b * c);
    case GLSLstd450Sqrt: return std::sqrt(a);
    case GLSLstd450InverseSqrt: return a > 0 ? 1 / std::sqrt(a) : kNone;
    case GLSLstd450Radians: return a * round(kPi / 180);
    case GLSLstd450Degrees: return a * round(180 / kPi);
    case GLSLstd450Sin: return std::sin(a);
    case GLSLstd450Cos: return std::cos(a);
    case GLSLstd450Tan: return std::tan(a);
    case GLSLstd450Asin: return std::asin(a);
    case GLSLstd450Acos: return std::acos(a);
    case GLSLstd450Atan: return std::atan(a);
    case GLSLstd450Atan2: return a == 0 && b == 0 ? kNone : std::atan2(a, b);
    case GLSLstd450Exp: return std::exp(a);
    case GLSLstd450Exp2: return std::exp2(a);
    case GLSLstd450Log: return std::log(a);
    case GLSLstd450Log2: return std::log2(a);
    case GLSLstd450Pow: return a > 0 || (a == 0 && b > 0) ? std::pow(a, b) : kNone;
    default: return kNone;
  }
  // clang-format on
}

std::optional<bool> CompareFloats(Op opcode, double a, double b) {
  // clang-format off
  switch (opcode) {
    case Op::OpFOrdEqual: case Op::OpFUnordEqual: return a == b;
    case Op::OpFOrdNotEqual: case Op::OpFUnordNotEqual: return a != b;
    case Op::OpFOrdLessThan: case Op::OpFUnordLessThan: return a < b;
    case Op::OpFOrdGreaterThan: case Op::OpFUnordGreaterThan: return a > b;
    case Op::OpFOrdLessThanEqual: case Op::OpFUnordLessThanEqual: return a <= b;
    case Op::OpFOrdGreaterThanEqual: case Op::OpFUnordGreaterThanEqual: return a >= b;
    case Op::OpIsNan: case Op::OpIsInf: return false;
    default: return {};
  }
  // clang-format on
}

}  // namespace spvdirect
