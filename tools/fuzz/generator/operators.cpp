#include "tools/fuzz/generator/operators.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>

#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {
namespace {

using Bits = std::optional<uint64_t>;
using Real = std::optional<double>;
using Arguments = std::array<uint64_t, 3>;

bool IsLess(const Type* type, uint64_t a, uint64_t b) {
  if (type->IsFloat()) return FloatValue(type, a) < FloatValue(type, b);
  return type->IsSigned() ? SignedValue(type, a) < SignedValue(type, b) : a < b;
}

bool Compare(Operator op, const Type* type, uint64_t a, uint64_t b) {
  const bool less = IsLess(type, a, b);
  const bool greater = IsLess(type, b, a);
  switch (op) {
    case Operator::kLess:
      return less;
    case Operator::kLessEqual:
      return !greater;
    case Operator::kGreater:
      return greater;
    case Operator::kGreaterEqual:
      return !less;
    case Operator::kEqual:
      return !less && !greater;
    default:
      return less || greater;
  }
}

Bits Divide(Operator op, const Type* type, uint64_t a, uint64_t b) {
  if (b == 0) return std::nullopt;
  if (!type->IsSigned()) return op == Operator::kDivide ? a / b : a % b;
  if (a == SignBit(type) && b == AllOnes(type)) return std::nullopt;
  const int64_t dividend = SignedValue(type, a);
  const int64_t divisor = SignedValue(type, b);
  if (op == Operator::kDivide) return dividend / divisor;
  const int64_t rest = dividend % divisor;
  const bool has_other_sign = rest != 0 && (rest < 0) != (divisor < 0);
  return op == Operator::kModulo && has_other_sign ? rest + divisor : rest;
}

// The number of the highest bit that is set, or -1.
uint64_t HighestBit(uint64_t bits) {
  uint64_t count = 0;
  for (; bits != 0; bits >>= 1) ++count;
  return count - 1;
}

// The caller drops the bits above the result's width.
Bits OnIntegers(Operator op, const Type* type, const Arguments& arguments) {
  const auto [a, b, c] = arguments;
  const bool is_negative = type->IsSigned() && SignedValue(type, a) < 0;
  const auto min = [&](uint64_t x, uint64_t y) {
    return IsLess(type, x, y) ? x : y;
  };
  const auto max = [&](uint64_t x, uint64_t y) {
    return IsLess(type, x, y) ? y : x;
  };
  const uint64_t complement = ~a & AllOnes(type);
  switch (op) {
    case Operator::kAdd:
      return a + b;
    case Operator::kSubtract:
      return a - b;
    case Operator::kMultiply:
      return a * b;
    case Operator::kDivide:
    case Operator::kModulo:
    case Operator::kRemainder:
      return Divide(op, type, a, b);
    case Operator::kNegate:
      return complement + 1;
    case Operator::kNot:
      return complement;
    case Operator::kXor:
      return a ^ b;
    case Operator::kAnd:
      return a & b;
    case Operator::kOr:
      return a | b;
    case Operator::kShiftLeft:
      if (b >= type->width) return std::nullopt;
      return a << b;
    case Operator::kShiftRight:
      if (b >= type->width) return std::nullopt;
      return is_negative ? ~(complement >> b) : a >> b;
    case Operator::kMin:
      return min(a, b);
    case Operator::kMax:
      return max(a, b);
    case Operator::kClamp:
      if (IsLess(type, c, b)) return std::nullopt;
      return min(max(a, b), c);
    case Operator::kAbs:
      return is_negative ? complement + 1 : a;
    case Operator::kSign:
      return is_negative ? AllOnes(type) : std::min<uint64_t>(a, 1);
    case Operator::kBitCount:
      return std::bitset<64>(a).count();
    case Operator::kFindLsb:
      return HighestBit(a & (complement + 1));
    case Operator::kFindMsb:
      return HighestBit(is_negative ? complement : a);
    case Operator::kBitReverse: {
      uint64_t reversed = 0;
      for (uint32_t i = 0; i < type->width; ++i) {
        reversed = reversed << 1 | (a >> i & 1);
      }
      return reversed;
    }
    case Operator::kBitExtract: {
      if (b + c > type->width) return std::nullopt;
      const uint64_t range = uint64_t{1} << c;
      const uint64_t field = (a >> b) % range;
      return type->IsSigned() && field * 2 >= range ? field - range : field;
    }
    default:
      return std::nullopt;
  }
}

// The sum, if each order of adding is exact in `type`.
Real ExactSum(const Type* type, const std::vector<double>& terms) {
  std::vector<double> sums = {0};
  for (const double term : terms) {
    for (size_t i = 0, count = sums.size(); i < count; ++i) {
      const double sum = sums[i] + term;
      const bool was_rounded = sum - term != sums[i] || sum - sums[i] != term;
      if (was_rounded || !FloatBits(type, sum)) return std::nullopt;
      sums.push_back(sum);
    }
  }
  return sums.back();
}

// A double holds the product of two floats exactly.
Real OnFloats(Operator op, const Type* type, const Arguments& arguments) {
  const double a = FloatValue(type, arguments[0]);
  const double b = FloatValue(type, arguments[1]);
  const double c = FloatValue(type, arguments[2]);
  switch (op) {
    case Operator::kAdd:
      return ExactSum(type, {a, b});
    case Operator::kSubtract:
      return ExactSum(type, {a, -b});
    case Operator::kMultiply:
    case Operator::kScale:
      return a * b;
    case Operator::kDivide: {
      // A driver may multiply by the reciprocal.
      int exponent = 0;
      const bool is_power_of_two = std::abs(std::frexp(b, &exponent)) == 0.5;
      if (!is_power_of_two || !FloatBits(type, 1 / b)) return std::nullopt;
      return a / b;
    }
    case Operator::kNegate:
      return -a;
    case Operator::kMin:
      return std::min(a, b);
    case Operator::kMax:
      return std::max(a, b);
    case Operator::kClamp:
      if (c < b) return std::nullopt;
      return std::clamp(a, b, c);
    case Operator::kAbs:
      return std::abs(a);
    case Operator::kSign:
      return a == 0 ? 0 : std::copysign(1, a);
    case Operator::kFloor:
      return std::floor(a);
    case Operator::kCeil:
      return std::ceil(a);
    case Operator::kTrunc:
      return std::trunc(a);
    case Operator::kRoundEven:
      return a - std::remainder(a, 1);
    case Operator::kFract:
      return ExactSum(type, {a, -std::floor(a)});
    case Operator::kStep:
      return b < a ? 0 : 1;
    case Operator::kFma:
      return ExactSum(type, {a * b, c});
    default:
      return std::nullopt;
  }
}

Bits ComputedFloat(const Type* type, Real number) {
  if (!number) return std::nullopt;
  return *number == 0 ? SignBit(type) : FloatBits(type, *number);
}

Bits ConvertFloat(const Type* to, double number) {
  if (to->IsBool()) return number != 0;
  if (to->IsFloat()) return ComputedFloat(to, number);
  const auto half_range = static_cast<double>(SignBit(to));
  const double lowest = to->IsSigned() ? -half_range : 0;
  if (number < lowest || number >= lowest + 2 * half_range) return std::nullopt;
  if (to->IsSigned()) return static_cast<int64_t>(number);
  return static_cast<uint64_t>(number);
}

Bits Convert(const Type* to, const Type* from, uint64_t bits) {
  if (from->IsFloat()) return ConvertFloat(to, FloatValue(from, bits));
  const bool is_negative = from->IsSigned() && SignedValue(from, bits) < 0;
  if (is_negative) bits |= ~AllOnes(from);
  if (!to->IsFloat()) return ScalarBits(to, bits);
  const uint64_t magnitude = is_negative ? 0 - bits : bits;
  // A double would round it, and hide that the float is not exact.
  if (magnitude >> 53 != 0) return std::nullopt;
  const auto number = static_cast<double>(magnitude);
  return FloatBits(to, is_negative ? -number : number);
}

std::optional<Components> Bitcast(const Type* result, const Operand& operand) {
  const Type* from = operand.type->Component();
  const Type* to = result->Component();
  Components components(result->ScalarCount());
  for (size_t i = 0; i < operand.bits.size(); ++i) {
    if (IsZeroOfEitherSign(from, operand.bits[i])) return std::nullopt;
    for (size_t bit = 0; bit < from->width; ++bit) {
      const size_t at = i * from->width + bit;
      components[at / to->width] |= (operand.bits[i] >> bit & 1)
                                    << at % to->width;
    }
  }
  for (const uint64_t bits : components) {
    if (to->IsFloat() && FloatBits(to, FloatValue(to, bits)) != bits) {
      return std::nullopt;
    }
  }
  return components;
}

Bits Dot(const Type* type, const Components& a, const Components& b) {
  std::vector<double> products;
  for (size_t i = 0; i < a.size(); ++i) {
    products.push_back(FloatValue(type, a[i]) * FloatValue(type, b[i]));
  }
  return ComputedFloat(type, ExactSum(type, products));
}

// Component `i` of the result, whose components have type `to`.
Bits ComponentOf(Operator op, const Type* to,
                 const std::vector<Operand>& operands, size_t i) {
  const Type* from = operands[0].type->Component();
  const Components& first = operands[0].bits;
  Arguments arguments{};
  for (size_t k = 0; k < operands.size(); ++k) {
    arguments[k] = operands[k].bits[operands[k].type->IsScalar() ? 0 : i];
  }
  if (IsComparison(op)) return Compare(op, from, arguments[0], arguments[1]);
  switch (op) {
    case Operator::kDot:
      return Dot(to, first, operands[1].bits);
    case Operator::kAny:
      return *std::max_element(first.begin(), first.end());
    case Operator::kAll:
      return *std::min_element(first.begin(), first.end());
    case Operator::kMix:
      return arguments[arguments[2]];
    case Operator::kConvert:
      return Convert(to, from, arguments[0]);
    default:
      return from->IsFloat() ? ComputedFloat(to, OnFloats(op, from, arguments))
                             : OnIntegers(op, from, arguments);
  }
}

}  // namespace

std::optional<Components> Apply(Operator op, const Type* result,
                                const std::vector<Operand>& operands) {
  if (op == Operator::kBitcast) return Bitcast(result, operands[0]);
  Components components(result->ScalarCount());
  for (size_t i = 0; i < components.size(); ++i) {
    const Bits bits = ComponentOf(op, result->Component(), operands, i);
    if (!bits) return std::nullopt;
    components[i] = *bits & AllOnes(result->Component());
  }
  return components;
}

uint64_t Apply(SubgroupOperator op, const Type* result, uint32_t self,
               const std::vector<std::optional<uint64_t>>& operands) {
  uint64_t total = op == SubgroupOperator::kAll ? 1 : 0;
  for (uint32_t lane = 0; lane < operands.size(); ++lane) {
    if (!operands[lane]) continue;
    const uint64_t bits = *operands[lane];
    switch (op) {
      case SubgroupOperator::kAdd:
        total += bits;
        break;
      case SubgroupOperator::kInclusiveAdd:
        total += lane <= self ? bits : 0;
        break;
      case SubgroupOperator::kExclusiveAdd:
        total += lane < self ? bits : 0;
        break;
      case SubgroupOperator::kXor:
        total ^= bits;
        break;
      case SubgroupOperator::kBallot:
        total |= bits << lane;
        break;
      case SubgroupOperator::kAny:
        total |= bits;
        break;
      case SubgroupOperator::kAll:
        total &= bits;
        break;
      case SubgroupOperator::kBroadcastFirst:
        return bits;
      case SubgroupOperator::kElect:
        return lane == self ? 1 : 0;
    }
  }
  return total & AllOnes(result);
}

bool IsZeroOfEitherSign(const Type* scalar, uint64_t bits) {
  return scalar->IsFloat() && bits == SignBit(scalar);
}

}  // namespace spvdirect::fuzz
