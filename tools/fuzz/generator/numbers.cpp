// Chooses the types, constants and operands of arithmetic.

#include <algorithm>
#include <utility>

#include "tools/fuzz/generator/builder.h"
#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {

using Kind = Type::Kind;

// A program has a few of the types, so that its numbers can be combined.
void Builder::DeclareNumberTypes() {
  int_ = types().Scalar(Kind::kInt);
  scalars_ = {uint_, int_};
  for (const uint32_t width : {8, 16, 64}) {
    if (random_.Percent(60)) continue;
    scalars_.push_back(types().Scalar(Kind::kInt, width));
    scalars_.push_back(types().Scalar(Kind::kUint, width));
  }
  for (const uint32_t width : {16, 32}) {
    if (random_.Percent(width == 16 ? 60 : 40)) continue;
    scalars_.insert(scalars_.end(), 2, types().Scalar(Kind::kFloat, width));
  }
  const Type* element = PickNumberType();
  const Type* array =
      types().Sequence(Kind::kArray, element, random_.Between(2, 3));
  local_aggregates_ = {array, types().Struct({PickNumberType(), array})};
}

const Type* Builder::PickNumberType() {
  const Type* scalar = random_.Percent(8) ? bool_ : random_.Pick(scalars_);
  return types().Vector(scalar,
                        random_.Percent(62) ? 1 : random_.Between(2, 4));
}

// A scalar.
const Type* Builder::PickIntegerType() {
  for (;;) {
    const Type* type = random_.Pick(scalars_);
    if (type->IsInteger()) return type;
  }
}

// As many of `scalar` as `shape` has components.
const Type* Builder::ShapedLike(const Type* shape, const Type* scalar) {
  return types().Vector(scalar, shape->ScalarCount());
}

// An identity of some operator, a limit of this or a narrower type, a power of
// two, or a neighbour of one of those.
uint64_t Builder::EdgeBits(const Type* scalar) {
  if (scalar->IsBool()) return random_.Below(2);
  const uint32_t choice = random_.Below(100);
  if (scalar->IsFloat()) {
    const double large =
        scalar->width == 16
            ? random_.Pick<double>({2047, 2048, 65504, 0x1p-14})
            : random_.Pick<double>({65536, 0x1p24, 0x1p31, 0x1p-14});
    const double number =
        choice < 10 ? large
                    : random_.Pick<double>(
                          {0, 0, 1, 1, 1, 2, 0.5, 0.25, 1.5, 2.5, 3, 4, 7.75});
    return FloatBits(scalar, random_.Percent(30) ? -number : number).value();
  }
  uint64_t bits = 0;
  if (choice < 40) {
    bits = random_.Pick<uint64_t>({0, 0, 1, 1, 2, ~uint64_t{0}, ~uint64_t{0}});
  } else if (choice < 52) {
    bits = uint64_t{random_.Below(40)} - 20;
  } else if (choice < 88) {
    const uint32_t power = choice < 68 ? scalar->width - 1
                           : choice < 78
                               ? random_.Pick<uint32_t>({7, 8, 15, 16, 31, 32})
                               : random_.Below(scalar->width);
    bits = (uint64_t{1} << power % scalar->width) +
           random_.Pick<uint64_t>({0, 0, ~uint64_t{0}, ~uint64_t{0}, 1});
  } else {
    bits = random_.Word();
    bits = bits << 32 | random_.Word();
  }
  return bits & AllOnes(scalar);
}

Expr Builder::EdgeConstant(const Type* type) {
  if (type->IsScalar()) return Node(Expr::Kind::kLiteral, type, EdgeBits(type));
  std::vector<Expr> parts(type->length, EdgeConstant(type->Part(0)));
  if (random_.Percent(55)) {
    for (Expr& part : parts) part = EdgeConstant(part.type);
  }
  return Node(Expr::Kind::kConstruct, type, 0, std::move(parts));
}

// Hides a constant until locals are promoted.
Expr Builder::InLocal(Expr constant) {
  Expr local = DeclareLocal(constant.type);
  program_.variables[local.value].initializer = std::move(constant);
  return local;
}

Expr Builder::NumberOperand(const Type* type) {
  const uint32_t choice = random_.Below(100);
  if (scope_.wants_constants) {
    if (choice < 30 && !scope_.constants.empty()) {
      return Reshaped(random_.Pick(scope_.constants), type);
    }
    return choice < 88 ? EdgeConstant(type) : InLocal(EdgeConstant(type));
  }
  if (choice < 25) return EdgeConstant(type);
  if (choice >= 75 || scope_.numbers.empty()) return RunTimeNumber(type);
  std::vector<Object> numbers = scope_.numbers;
  random_.Shuffle(numbers);
  const auto same =
      std::find_if(numbers.begin(), numbers.end(),
                   [&](const Object& it) { return it.expr.type == type; });
  return same != numbers.end() ? same->expr : Reshaped(numbers[0].expr, type);
}

// A number that a compiler does not know.
Expr Builder::RunTimeNumber(const Type* type) {
  if (type->IsVector()) {
    Expr vector = EdgeConstant(type);
    Expr& part = vector.operands[random_.Below(type->length)];
    part = RunTimeNumber(type->Part(0));
    return vector;
  }
  Expr key = random_.Percent(70) ? Key() : Number(0);
  if (type->IsBool()) key = Binary(Operator::kAnd, key, Literal(1));
  if (type->IsFloat()) key = Converted(key, int_);
  Expr number = Converted(key, type);
  if (type->IsBool() || random_.Percent(55)) return number;
  // Inputs are small whole numbers. This gives high bits, or a fraction.
  const uint64_t factor = type->IsFloat() ? FloatBits(type, 0.25).value()
                                          : 0x9e3779b97f4a7c15 & AllOnes(type);
  return Operation(Operator::kMultiply, type,
                   {number, {Expr::Kind::kLiteral, type, factor}});
}

// `type` has as many components as `number`.
Expr Builder::Converted(Expr number, const Type* type) {
  const Type* from = number.type;
  if (from == type) return number;
  if (type->IsFloat() && from->IsInteger() &&
      (!scope_.wants_constants || random_.Percent(50))) {
    // Most integers would need rounding. These lie between -16 and 31.
    number = from->IsSigned() && random_.Percent(50)
                 ? Operation(Operator::kOr, from,
                             {number, Splat(from, ~uint64_t{15})})
                 : Operation(Operator::kAnd, from, {number, Splat(from, 31)});
  }
  return Operation(Operator::kConvert, type, {std::move(number)});
}

// Makes a `type` of any scalar or vector.
Expr Builder::Reshaped(Expr number, const Type* type) {
  if (type->IsScalar()) return Converted(Leaf(std::move(number)), type);
  if (number.type->IsScalar()) {
    Expr vector = EdgeConstant(type);
    Expr& part = vector.operands[random_.Below(type->length)];
    part = Converted(std::move(number), type->Part(0));
    return vector;
  }
  if (number.type->length != type->length) {
    number = Shuffle(ShapedLike(type, number.type->Part(0)), {number});
  }
  return Converted(std::move(number), type);
}

// A uint that depends on all the bits of `scalar`.
Expr Builder::HashOf(Expr scalar) {
  const Type* type = scalar.type;
  if (type->IsFloat()) {
    const Type* single = types().Scalar(Kind::kFloat);
    // The bits of a zero may not be read, and the sum is seldom one.
    const Expr offset{Expr::Kind::kLiteral, single,
                      FloatBits(single, 0x1p-6).value()};
    return Operation(Operator::kBitcast, uint_,
                     {Operation(Operator::kAdd, single,
                                {Converted(scalar, single), offset})});
  }
  if (type->width == 64) {
    constexpr uint64_t kLargestPrime = 0xfffffffb;  // Of 32 bits.
    const Type* wide = types().Scalar(Kind::kUint, 64);
    scalar = Operation(Operator::kModulo, wide,
                       {Converted(scalar, wide), Splat(wide, kLargestPrime)});
  }
  return Converted(std::move(scalar), uint_);
}

}  // namespace spvdirect::fuzz
