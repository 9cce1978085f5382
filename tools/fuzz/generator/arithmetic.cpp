// Chooses operations on scalars and vectors. Generate() takes out those that
// turn out to be undefined or inexact.

#include <algorithm>
#include <utility>

#include "tools/fuzz/generator/builder.h"
#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {

using Kind = Expr::Kind;
using Op = Operator;

Expr Builder::Operation(Op op, const Type* type, std::vector<Expr> operands) {
  // glslang would fold it, and leave nothing for the passes.
  if (!IsSpirv() &&
      std::all_of(operands.begin(), operands.end(),
                  [](const Expr& it) { return it.IsConstant(); })) {
    operands[0] = InLocal(operands[0]);
  }
  return Node(Kind::kOperation, type, static_cast<uint32_t>(op),
              std::move(operands));
}

Expr Builder::Comparison(Op op, Expr left, Expr right) {
  const Type* type = ShapedLike(left.type, bool_);
  return Operation(op, type, {std::move(left), std::move(right)});
}

// Operations nest up to about `depth`.
Expr Builder::Arithmetic(const Type* type, uint32_t depth) {
  if (depth-- == 0) return NumberOperand(type);
  const uint32_t choice = random_.Below(100);
  if (choice < 5) {
    std::vector<Expr> operands = Operands(type, 2, depth);
    operands.insert(operands.begin(), Arithmetic(bool_, depth));
    return Node(Kind::kSelect, type, 0, std::move(operands));
  }
  if (choice < 10) {
    std::vector<Expr> operands = Operands(type, 2, 0);
    operands.push_back(Arithmetic(ShapedLike(type, bool_), depth));
    return Operation(Op::kMix, type, std::move(operands));
  }
  if (choice < 13) return Relay(Arithmetic(type, depth));
  if (choice < 23) {
    const Type* from = ShapedLike(type, random_.Pick(scalars_));
    return Converted(Arithmetic(from, depth), type);
  }
  if (choice < 29 && !type->IsBool()) return Reinterpretation(type, depth);
  if (choice < (type->IsVector() ? 55 : 34))
    return VectorOperation(type, depth);
  return OperationOn(type, depth);
}

// An operator that is particular to the components of `type`.
Expr Builder::OperationOn(const Type* type, uint32_t depth) {
  if (type->IsBool()) return BoolOperation(type, depth);
  return type->IsFloat() ? FloatOperation(type, depth)
                         : IntegerOperation(type, depth);
}

// One operand is nested. The last is often a constant, or repeats the first, to
// meet identities such as `x * 1`, `x - x` and `(x + 1) + 2`.
std::vector<Expr> Builder::Operands(const Type* type, uint32_t count,
                                    uint32_t depth) {
  std::vector<Expr> operands = {Arithmetic(type, depth)};
  while (operands.size() < count) {
    const uint32_t choice = random_.Below(100);
    operands.push_back(choice < 10   ? operands[0]
                       : choice < 45 ? EdgeConstant(type)
                                     : NumberOperand(type));
  }
  if (random_.Percent(30)) std::reverse(operands.begin(), operands.end());
  return operands;
}

Expr Builder::IntegerOperation(const Type* type, uint32_t depth) {
  const uint32_t choice = random_.Below(100);
  if (choice < 18) return Division(type, depth);
  if (choice < 30) return Shift(type, depth);
  if (choice < 34) return Clamp(type, depth);
  if (choice < 48 && type->Width() == 32) return BitOperation(type, depth);
  if (choice >= 84) {
    const Op op = type->IsSigned() && random_.Percent(50)
                      ? random_.Pick<Op>({Op::kAbs, Op::kSign})
                      : random_.Pick<Op>({Op::kNegate, Op::kNot});
    return Operation(op, type, Operands(type, 1, depth));
  }
  const Op op = random_.Pick<Op>(
      {Op::kAdd, Op::kAdd, Op::kSubtract, Op::kSubtract, Op::kMultiply,
       Op::kMultiply, Op::kAnd, Op::kOr, Op::kXor, Op::kMin, Op::kMax});
  return Operation(op, type, Operands(type, 2, depth));
}

Expr Builder::Division(const Type* type, uint32_t depth) {
  Op op = random_.Percent(50) ? Op::kDivide : Op::kModulo;
  if (IsSpirv() && type->IsSigned() && random_.Percent(30)) op = Op::kRemainder;
  if (type->IsVector() || scope_.wants_constants || random_.Percent(60)) {
    return Operation(op, type, Operands(type, 2, depth));
  }
  // `d != 0 ? x / d : x`. Dividing by zero is undefined behaviour, so the
  // division must stay in its branch.
  const Expr divisor = Converted(Binary(Op::kAnd, Key(), Literal(2)), type);
  const Expr dividend = NumberOperand(type);
  return Node(Kind::kSelect, type, 0,
              {Comparison(Op::kNotEqual, divisor, Splat(type, 0)),
               Operation(op, type, {dividend, divisor}), dividend});
}

Expr Builder::Shift(const Type* type, uint32_t depth) {
  const Type* amount_type =
      random_.Percent(50) ? type : ShapedLike(type, PickIntegerType());
  const uint32_t last = type->Width() - 1;
  Expr amount = Splat(
      amount_type, random_.Pick<uint32_t>({0, 1, last, random_.Below(last)}));
  if (random_.Percent(35)) {
    amount = Operation(Op::kAnd, amount_type,
                       {NumberOperand(amount_type), Splat(amount_type, last)});
  }
  const Op op = random_.Percent(40) ? Op::kShiftLeft : Op::kShiftRight;
  return Operation(op, type, {Arithmetic(type, depth), amount});
}

// Vulkan has these for 32 bits only.
Expr Builder::BitOperation(const Type* type, uint32_t depth) {
  const Op op = random_.Pick<Op>({Op::kBitCount, Op::kFindLsb, Op::kFindMsb,
                                  Op::kBitReverse, Op::kBitExtract});
  std::vector<Expr> operands = {Arithmetic(type, depth)};
  if (op == Op::kBitExtract) {
    const auto count = random_.Pick<uint32_t>({0, 1, 5, 8, 16, 31, 32});
    operands.push_back(
        Splat(int_, random_.Between(0, 32 - std::max(count, 1U))));
    operands.push_back(Splat(int_, count));
  }
  const bool counts = op != Op::kBitReverse && op != Op::kBitExtract;
  return Converted(
      Operation(op, counts ? ShapedLike(type, int_) : type, operands), type);
}

Expr Builder::Clamp(const Type* type, uint32_t depth) {
  const Type* scalar = type->Component();
  uint64_t low = EdgeBits(scalar);
  uint64_t high = EdgeBits(scalar);
  if (Apply(Op::kLess, bool_, {{scalar, {high}}, {scalar, {low}}}) ==
      Components{1}) {
    std::swap(low, high);
  }
  return Operation(
      Op::kClamp, type,
      {Arithmetic(type, depth), SplatBits(type, low), SplatBits(type, high)});
}

Expr Builder::FloatOperation(const Type* type, uint32_t depth) {
  const uint32_t choice = random_.Below(100);
  if (choice < 6) return Clamp(type, depth);
  if (choice < 12) return Operation(Op::kFma, type, Operands(type, 3, depth));
  if (choice < 20) {
    const auto divisor = random_.Pick<double>({1, -1, 2, 4, 0.5, -0.25});
    const uint64_t bits = FloatBits(type->Component(), divisor).value();
    return Operation(Op::kDivide, type,
                     {Arithmetic(type, depth), SplatBits(type, bits)});
  }
  if (choice < 28 && type->IsVector()) {
    return Operation(Op::kScale, type,
                     {Arithmetic(type, depth), NumberOperand(type->Part(0))});
  }
  if (choice < 28) {
    const Type* vector = types().Vector(type, random_.Between(2, 4));
    return Operation(Op::kDot, type, Operands(vector, 2, depth));
  }
  if (choice < 55) {
    const Op op = random_.Pick<Op>({Op::kNegate, Op::kNegate, Op::kAbs,
                                    Op::kSign, Op::kFloor, Op::kCeil,
                                    Op::kTrunc, Op::kRoundEven, Op::kFract});
    return Operation(op, type, Operands(type, 1, depth));
  }
  const Op op = random_.Pick<Op>({Op::kAdd, Op::kAdd, Op::kSubtract,
                                  Op::kSubtract, Op::kMultiply, Op::kMultiply,
                                  Op::kMin, Op::kMax, Op::kStep});
  return Operation(op, type, Operands(type, 2, depth));
}

Expr Builder::BoolOperation(const Type* type, uint32_t depth) {
  const uint32_t choice = random_.Below(100);
  if (choice < 7) return Operation(Op::kNot, type, {Arithmetic(type, 1)});
  if (choice < 15) {
    // GLSL has only the `&&` and `||` that short-circuit.
    const Op op = IsSpirv() && random_.Percent(65)
                      ? random_.Pick<Op>({Op::kAnd, Op::kOr})
                      : random_.Pick<Op>({Op::kEqual, Op::kNotEqual});
    return Operation(op, type, Operands(type, 2, depth));
  }
  if (choice < 24 && type->IsScalar()) {
    const Expr left = BoolOperation(type, 0);
    const Expr right = Arithmetic(type, depth);
    return random_.Percent(50)
               ? Node(Kind::kSelect, type, 0, {left, right, Splat(type, 0)})
               : Node(Kind::kSelect, type, 0, {left, Splat(type, 1), right});
  }
  if (choice < 31 && type->IsScalar()) {
    const Op op = random_.Percent(50) ? Op::kAny : Op::kAll;
    const Type* vector = types().Vector(type, random_.Between(2, 4));
    return Operation(op, type, {BoolOperation(vector, depth)});
  }
  const Op op =
      random_.Pick<Op>({Op::kLess, Op::kLessEqual, Op::kGreater,
                        Op::kGreaterEqual, Op::kEqual, Op::kNotEqual});
  const Type* compared = ShapedLike(type, random_.Pick(scalars_));
  return Operation(op, type, Operands(compared, 2, depth));
}

// A bitcast: between a float and an integer, or an integer and its pieces.
Expr Builder::Reinterpretation(const Type* type, uint32_t depth) {
  const Type* scalar = type->Component();
  if (type->IsFloat()) {
    // Few integers are normal floats, so this only flips a float's sign.
    const Type* bits =
        ShapedLike(type, types().Scalar(Type::Kind::kUint, scalar->width));
    const Expr flipped =
        Operation(Op::kXor, bits,
                  {Operation(Op::kBitcast, bits, {Arithmetic(type, depth)}),
                   Splat(bits, SignBit(scalar))});
    return Operation(Op::kBitcast, type, {flipped});
  }
  const uint32_t size = scalar->width * type->ScalarCount();
  std::vector<const Type*> sources;
  for (const Type* other : scalars_) {
    const uint32_t count = size / other->width;
    if (other->IsFloat() && other->width == scalar->width) {
      sources.push_back(ShapedLike(type, other));
    }
    // GLSL packs a vector into one scalar, and has no such function for four
    // 16-bit numbers.
    const uint32_t pieces = std::max(count, type->ScalarCount());
    if (other->kind == scalar->kind && other != scalar &&
        size % other->width == 0 && (count == 1 || type->IsScalar()) &&
        pieces <= (size == 64 ? 2 : 4)) {
      sources.push_back(types().Vector(other, count));
    }
  }
  if (sources.empty()) return IntegerOperation(type, depth);
  const Type* source = random_.Pick(sources);
  return Operation(Op::kBitcast, type, {Arithmetic(source, depth)});
}

// Takes a component out of a vector, or puts a vector together.
Expr Builder::VectorOperation(const Type* type, uint32_t depth) {
  const Type* scalar = type->Component();
  const auto any_vector = [&](uint32_t its_depth) {
    return Arithmetic(types().Vector(scalar, random_.Between(2, 4)), its_depth);
  };
  if (type->IsScalar()) {
    const Expr vector = any_vector(depth);
    return scope_.wants_constants
               ? Part(vector, random_.Below(vector.type->length))
               : RandomPart(vector);
  }
  const uint32_t choice = random_.Below(100);
  if (choice < 55) {
    std::vector<Expr> vectors = {any_vector(depth)};
    if (IsSpirv() && choice < 35) vectors.push_back(any_vector(0));
    return Shuffle(type, std::move(vectors));
  }
  if (choice < 75 && IsSpirv()) {
    const uint32_t part = random_.Below(type->length);
    return Node(Kind::kReplace, type, part,
                {Arithmetic(type, depth), NumberOperand(scalar)});
  }
  std::vector<Expr> parts;
  for (uint32_t left = type->length; left > 0;) {
    const uint32_t count = random_.Between(1, std::min(left, type->length - 1));
    const uint32_t its_depth = parts.empty() ? depth : 0;
    parts.push_back(Arithmetic(types().Vector(scalar, count), its_depth));
    left -= count;
  }
  return Node(Kind::kConstruct, type, 0, std::move(parts));
}

Expr Builder::Shuffle(const Type* type, std::vector<Expr> vectors) {
  uint32_t components = 0;
  for (const Expr& vector : vectors) components += vector.type->length;
  const bool is_in_order = random_.Percent(20);
  for (uint32_t i = 0; i < type->length; ++i) {
    vectors.push_back(
        Literal(is_in_order ? i % components : random_.Below(components)));
  }
  return Node(Kind::kShuffle, type, 0, std::move(vectors));
}

}  // namespace spvdirect::fuzz
