// Floats are computed as doubles, and then rounded to the result's width.

#include <algorithm>
#include <cmath>
#include <cstring>

#include "spirv/unified1/GLSL.std.450.h"
#include "tools/fuzz/interpreter/components.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;

constexpr uint64_t kHalfSign = 0x8000;
constexpr uint64_t kHalfInfinity = 0x7c00;
constexpr uint64_t kHalfNan = 0x7e00;
constexpr int kHalfFractionBits = 10;
constexpr int kHalfLowestPlace = -24;  // The smallest denormal is 2 to this.

double DecodeHalf(uint64_t magnitude) {
  if (magnitude >= kHalfInfinity)
    return magnitude == kHalfInfinity ? HUGE_VAL : NAN;
  // The number of binades above the first normal one.
  const int binade =
      std::max(static_cast<int>(magnitude >> kHalfFractionBits) - 1, 0);
  const int digits =
      static_cast<int>(magnitude) - (binade << kHalfFractionBits);
  return std::ldexp(digits, kHalfLowestPlace + binade);
}

uint64_t EncodeHalf(double magnitude) {
  if (std::isnan(magnitude)) return kHalfNan;
  if (std::isinf(magnitude)) return kHalfInfinity;
  if (magnitude == 0) return 0;
  const int place =
      std::max(std::ilogb(magnitude) - kHalfFractionBits, kHalfLowestPlace);
  // The leading digit, and any carry from rounding, add to the exponent.
  const auto digits =
      static_cast<uint64_t>(std::nearbyint(std::ldexp(magnitude, -place)));
  const auto binade = static_cast<uint64_t>(place - kHalfLowestPlace);
  return std::min((binade << kHalfFractionBits) + digits, kHalfInfinity);
}

// Undefined if it does not fit.
Cell ToInteger(double number, uint32_t width, bool is_signed) {
  const double whole = std::trunc(number);
  const double end =
      std::ldexp(1, static_cast<int>(is_signed ? width - 1 : width));
  if (!(whole >= (is_signed ? -end : 0) && whole < end)) return {};
  return is_signed ? OfSigned(static_cast<int64_t>(whole))
                   : Of(static_cast<uint64_t>(whole));
}

std::optional<Cell> Comparison(Op opcode, double a, double b) {
  switch (opcode) {
    case Op::OpFOrdEqual:
      return OfBool(a == b);
    case Op::OpFUnordEqual:
      return OfBool(!std::islessgreater(a, b));
    case Op::OpFOrdNotEqual:
      return OfBool(std::islessgreater(a, b));
    case Op::OpFUnordNotEqual:
      return OfBool(a != b);
    case Op::OpFOrdLessThan:
      return OfBool(a < b);
    case Op::OpFUnordLessThan:
      return OfBool(!(a >= b));
    case Op::OpFOrdLessThanEqual:
      return OfBool(a <= b);
    case Op::OpFUnordLessThanEqual:
      return OfBool(!(a > b));
    case Op::OpFOrdGreaterThan:
      return OfBool(a > b);
    case Op::OpFUnordGreaterThan:
      return OfBool(!(a <= b));
    case Op::OpFOrdGreaterThanEqual:
      return OfBool(a >= b);
    case Op::OpFUnordGreaterThanEqual:
      return OfBool(!(a < b));
    default:
      return std::nullopt;
  }
}

std::optional<double> Extended(uint32_t number, double a, double b, double c) {
  switch (number) {
    case GLSLstd450FAbs:
      return std::fabs(a);
    case GLSLstd450FSign:
      return a > 0 ? 1 : a < 0 ? -1 : 0;
    case GLSLstd450Floor:
      return std::floor(a);
    case GLSLstd450Ceil:
      return std::ceil(a);
    case GLSLstd450Trunc:
      return std::trunc(a);
    case GLSLstd450RoundEven:
      return std::nearbyint(a);
    case GLSLstd450Fract:
      return a - std::floor(a);
    case GLSLstd450FMin:
      return std::fmin(a, b);
    case GLSLstd450FMax:
      return std::fmax(a, b);
    case GLSLstd450FClamp:
      return std::fmin(std::fmax(a, b), c);
    case GLSLstd450Step:
      return b < a ? 0 : 1;
    case GLSLstd450Fma:
      return std::fma(a, b, c);
    default:
      return std::nullopt;
  }
}

}  // namespace

double DecodeFloat(uint64_t bits, uint32_t width) {
  if (width == 16) {
    const double magnitude = DecodeHalf(bits & ~kHalfSign);
    return (bits & kHalfSign) != 0 ? -magnitude : magnitude;
  }
  const auto word = static_cast<uint32_t>(bits);
  float number = 0;
  std::memcpy(&number, &word, sizeof(number));
  return number;
}

Cell EncodeFloat(double number, uint32_t width) {
  if (width == 16) {
    return Of((std::signbit(number) ? kHalfSign : 0) |
              EncodeHalf(std::fabs(number)));
  }
  const auto rounded = static_cast<float>(number);
  uint32_t word = 0;
  std::memcpy(&word, &rounded, sizeof(word));
  return Of(word);
}

std::optional<Cell> FloatInstruction(Op opcode, const Operands& in) {
  const auto& [u, s, f, width] = in;
  switch (opcode) {
    case Op::OpFAdd:
      return EncodeFloat(f[0] + f[1], width);
    case Op::OpFSub:
      return EncodeFloat(f[0] - f[1], width);
    case Op::OpFMul:
    case Op::OpVectorTimesScalar:
      return EncodeFloat(f[0] * f[1], width);
    case Op::OpFDiv:
      return f[1] != 0 ? EncodeFloat(f[0] / f[1], width) : Cell{};
    case Op::OpFNegate:
      return EncodeFloat(-f[0], width);
    case Op::OpFConvert:
      return EncodeFloat(f[0], width);
    case Op::OpConvertUToF:
      return EncodeFloat(static_cast<double>(u[0]), width);
    case Op::OpConvertSToF:
      return EncodeFloat(static_cast<double>(s[0]), width);
    case Op::OpConvertFToU:
    case Op::OpConvertFToS:
      return ToInteger(f[0], width, opcode == Op::OpConvertFToS);
    default:
      return Comparison(opcode, f[0], f[1]);
  }
}

std::optional<Cell> ExtendedFloatInstruction(uint32_t number,
                                             const Operands& in) {
  const auto result = Extended(number, in.f[0], in.f[1], in.f[2]);
  if (!result) return std::nullopt;
  return EncodeFloat(*result, in.width);
}

}  // namespace spvdirect::fuzz
