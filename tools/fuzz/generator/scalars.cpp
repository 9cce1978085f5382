#include "tools/fuzz/generator/scalars.h"

#include <cmath>

namespace spvdirect::fuzz {
namespace {

struct FloatFormat {
  int fraction_bits;
  int bias;
};

FloatFormat FormatOf(const Type* scalar) {
  return scalar->width == 16 ? FloatFormat{10, 15} : FloatFormat{23, 127};
}

}  // namespace

uint64_t AllOnes(const Type* scalar) {
  return scalar->IsBool() ? 1 : ~uint64_t{0} >> (64 - scalar->width);
}

uint64_t SignBit(const Type* scalar) {
  return uint64_t{1} << (scalar->width - 1);
}

int64_t SignedValue(const Type* scalar, uint64_t bits) {
  const bool is_negative = (bits & SignBit(scalar)) != 0;
  return static_cast<int64_t>(is_negative ? bits | ~AllOnes(scalar) : bits);
}

double FloatValue(const Type* scalar, uint64_t bits) {
  const auto [fraction_bits, bias] = FormatOf(scalar);
  const uint64_t magnitude = bits & ~SignBit(scalar);
  if (magnitude == 0) return 0;
  const uint64_t one = uint64_t{1} << fraction_bits;
  const int exponent = static_cast<int>(magnitude >> fraction_bits) - bias;
  const double number = std::ldexp(static_cast<double>(one + magnitude % one),
                                   exponent - fraction_bits);
  return magnitude == bits ? number : -number;
}

std::optional<uint64_t> FloatBits(const Type* scalar, double number) {
  if (number == 0) return 0;
  const auto [fraction_bits, bias] = FormatOf(scalar);
  const int exponent = std::ilogb(number);
  if (exponent <= -bias || exponent > bias) return std::nullopt;
  const double digits = std::ldexp(std::abs(number), fraction_bits - exponent);
  if (digits != std::floor(digits)) return std::nullopt;
  const uint64_t one = uint64_t{1} << fraction_bits;
  return (number < 0 ? SignBit(scalar) : 0) |
         static_cast<uint64_t>(exponent + bias) * one |
         (static_cast<uint64_t>(digits) - one);
}

uint64_t ScalarBits(const Type* scalar, uint64_t number) {
  if (scalar->IsBool()) return number != 0 ? 1 : 0;
  if (scalar->IsFloat()) {
    return FloatBits(scalar, static_cast<double>(number)).value();
  }
  return number & AllOnes(scalar);
}

}  // namespace spvdirect::fuzz
