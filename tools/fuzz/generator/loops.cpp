// Chooses loops.

#include <algorithm>
#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {
namespace {

using Kind = Stmt::Kind;

constexpr uint32_t kMaxTrips = 4;

uint64_t ApplyToScalars(Operator op, const Type* result, const Type* type,
                        uint64_t left, uint64_t right) {
  return Apply(op, result, {{type, {left}}, {type, {right}}}).value()[0];
}

}  // namespace

// A phi, or a local.
Expr Builder::DeclareCounter(const Type* type) {
  return IsSpirv() && random_.Percent(55) ? DeclareValue(type)
                                          : DeclareLocal(type);
}

Block Builder::LoopBody(const Fill& fill) {
  scope_.constructs.push_back(Kind::kFor);
  Block body = Nested(fill);
  scope_.constructs.pop_back();
  return body;
}

// Moves the test to the end, or puts a call in the test or the step.
void Builder::VaryLoop(Stmt& loop) {
  if (random_.Percent(35)) loop.kind = Kind::kDoWhile;
  if (random_.Percent(35)) loop.operands[1] = Relay(loop.operands[1]);
  if (random_.Percent(35)) loop.operands[2] = Relay(loop.operands[2]);
}

// The counter stays below `bound`. An `exact` loop visits each such number
// once.
void Builder::AddLoop(Block& block, const Expr& bound, bool exact,
                      const FillWith& fill) {
  const Expr i = DeclareCounter(uint_);
  const Expr last = bound.kind == Expr::Kind::kLiteral
                        ? Literal(bound.value - 1)
                        : Binary(Operator::kSubtract, bound, Literal(1));
  Stmt loop = Statement(random_.Percent(8) ? Kind::kDoWhile : Kind::kFor,
                        {Literal(0), Binary(Operator::kLess, i, bound),
                         Binary(Operator::kAdd, i, Literal(1))});
  loop.variable = i.value;
  Expr& start = loop.operands[0];
  Expr& condition = loop.operands[1];
  Expr& next = loop.operands[2];
  const uint32_t choice = random_.Below(exact ? 70 : 130);
  if (choice < 4) {
    condition = Binary(Operator::kLessEqual, i, last);
  } else if (choice < 8) {
    condition = Binary(Operator::kNotEqual, i, bound);
  } else if (choice < 12) {
    condition = Binary(Operator::kGreater, bound, i);
  } else if (choice < 16) {  // Down, until it wraps around.
    start = last;
    next = Binary(Operator::kSubtract, i, Literal(1));
  } else if (choice >= 115) {
    start = Literal(1);
  } else if (choice >= 100) {
    condition = Binary(Operator::kLess, i, last);
  } else if (choice >= 88) {
    next = Binary(Operator::kAdd, i, Literal(2));
  } else if (choice >= 76) {
    condition = Binary(Operator::kLessEqual, i,
                       Binary(Operator::kModulo, UniformKey(), bound));
  }
  if (!IsBasic() && !exact && !scope_.counters.empty() && choice >= 16 &&
      scope_.counters.back().bound <= bound.value && random_.Percent(40)) {
    // The trip count is known once the outer loop is unrolled.
    condition =
        Binary(Operator::kLessEqual, i, Read(scope_.counters.back().variable));
  }

  scope_.counters.push_back(
      {i.number(), bound.kind == Expr::Kind::kLiteral ? bound.number() : ~0U});
  loop.body = LoopBody([&](Block& body) { fill(body, i); });
  scope_.counters.pop_back();
  if (choice >= 70 && choice < 76 && IsWritable(i)) {
    loop.body.push_back(Assign(i, next));
  }
  if (!IsBasic() && random_.Percent(25)) VaryLoop(loop);
  block.push_back(std::move(loop));
  if (IsWritable(i) && random_.Percent(4)) AddToSum(block, i);
}

// A loop with a constant trip count. Its counter has any integer type, and
// often starts near a limit of it.
void Builder::AddCountedLoop(Block& block) {
  const Type* type = PickIntegerType();
  const auto literal = [&](uint64_t bits) { return Splat(type, bits); };
  const uint64_t start = EdgeBits(type);
  const auto step_op = random_.Weighted<Operator>({{55, Operator::kAdd},
                                                   {30, Operator::kSubtract},
                                                   {7, Operator::kMultiply},
                                                   {8, Operator::kShiftRight}});
  const auto stride = random_.Pick<uint64_t>({1, 1, 1, 2, 3});
  const bool adds_negative = step_op == Operator::kAdd && random_.Percent(25);
  const Expr step = literal(adds_negative ? 0 - stride : stride);

  std::vector<uint64_t> values = {start};
  while (values.size() <= kMaxTrips) {
    values.push_back(
        ApplyToScalars(step_op, type, type, values.back(), step.value));
  }
  const uint64_t bound = values[random_.Below(values.size())];
  auto test = random_.Pick<Operator>(
      {Operator::kLess, Operator::kLess, Operator::kLessEqual,
       Operator::kGreater, Operator::kGreaterEqual, Operator::kNotEqual});
  const bool ends = std::any_of(values.begin(), values.end(), [&](uint64_t i) {
    return ApplyToScalars(test, bool_, type, i, bound) == 0;
  });
  if (!ends) test = Operator::kNotEqual;

  const Expr i = DeclareCounter(type);
  const Expr limit =
      random_.Percent(25) ? InLocal(literal(bound)) : literal(bound);
  Stmt loop = Statement(Kind::kFor, {literal(start), Comparison(test, i, limit),
                                     Operation(step_op, type, {i, step})});
  loop.variable = i.number();
  loop.body = LoopBody([&](Block& body) {
    scope_.numbers.push_back({i});
    // Unrolling makes the counter a constant.
    scope_.constants.push_back(i);
    if (random_.Percent(50)) AddToSum(body, AsUint(i));
    AddSmallStatement(body);
    if (random_.Percent(25)) AddJump(body);
  });
  if (random_.Percent(40)) VaryLoop(loop);
  // With the first test skipped, the counter could pass its bound.
  if (bound == start || ApplyToScalars(test, bool_, type, start, bound) == 0) {
    loop.kind = Kind::kFor;
  }
  block.push_back(std::move(loop));
  if (IsWritable(i) && random_.Percent(40)) AddToSum(block, AsUint(i));
}

}  // namespace spvdirect::fuzz
