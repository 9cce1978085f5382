// Chooses subgroup operations. Their results tell which invocations are active,
// so they change if an operation moves into or out of a construct.

#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

Expr Builder::Across(SubgroupOperator op, const Type* type,
                     std::vector<Expr> operands) {
  return Node(Expr::Kind::kSubgroup, type, static_cast<uint32_t>(op),
              std::move(operands));
}

// The operand is often a constant or loop-invariant, which invites folding,
// hoisting and reuse.
Expr Builder::SubgroupNumber() {
  using Op = SubgroupOperator;
  const auto op = random_.Pick<Op>(
      {Op::kAdd, Op::kAdd, Op::kInclusiveAdd, Op::kExclusiveAdd, Op::kXor,
       Op::kBroadcastFirst, Op::kBallot, Op::kBallot, Op::kAny, Op::kAll,
       Op::kElect});
  switch (op) {
    case Op::kElect:
      return AsUint(Across(op, bool_, {}));
    case Op::kAny:
    case Op::kAll:
      return AsUint(Across(op, bool_, {DivergentCondition()}));
    case Op::kBallot:
      return Across(
          op, uint_,
          {random_.Percent(60) ? Splat(bool_, 1) : DivergentCondition()});
    default:
      if (op != Op::kBroadcastFirst && random_.Percent(35)) {
        return Across(op, uint_, {Literal(random_.Between(1, 9))});
      }
      return Across(op, uint_, {Binary(Operator::kAdd, Invocation(), Key())});
  }
}

// Invocations disagree on it. In a loop, it may change in each iteration.
Expr Builder::DivergentCondition() {
  const Expr other = !scope_.counters.empty() && random_.Percent(70)
                         ? Read(scope_.counters.back().variable)
                         : Literal(random_.Below(program_.invocations));
  return Binary(random_.Pick<Operator>({Operator::kEqual, Operator::kNotEqual,
                                        Operator::kLessEqual}),
                Invocation(), other);
}

void Builder::AddSubgroupStatement(Block& block) {
  const uint32_t choice = random_.Below(100);
  if (choice < 25) return AddWaterfall(block);
  const Expr number = SubgroupNumber();
  const Expr local = DeclareLocal(uint_);
  const auto compute = [&](Block& inner) {
    inner.push_back(Assign(local, number));
  };
  const auto use = [&](Block& inner) { AddToSum(inner, local); };
  if (choice < 65) {
    // The same instruction on both sides of a branch, or before and after it.
    const bool has_else = random_.Percent(50);
    if (!has_else) compute(block);
    AddIf(block, DivergentCondition(), compute,
          has_else ? Fill(compute) : Fill());
    use(block);
  } else if (choice < 75) {
    // It must not sink to its only use.
    compute(block);
    AddIf(block, DivergentCondition(), use);
  } else {
    AddLoop(block, Literal(3), false, [&](Block& body, const Expr&) {
      AddJump(body);
      compute(body);
      use(body);
    });
  }
  // All invocations are back.
  if (random_.Percent(40)) AddToSum(block, number);
}

// Each iteration serves the invocations that agree with the first active one:
//   while (true) { if (x == broadcastFirst(x)) { work; break; } }
void Builder::AddWaterfall(Block& block) {
  const Expr x =
      Binary(Operator::kModulo, Invocation(), Literal(random_.Between(2, 3)));
  const Expr i = DeclareCounter(uint_);
  Stmt loop = Statement(
      Stmt::Kind::kFor,
      {Literal(0), Splat(bool_, 1), Binary(Operator::kAdd, i, Literal(1))});
  loop.variable = i.number();
  loop.body = LoopBody([&](Block& body) {
    const Expr first = Across(SubgroupOperator::kBroadcastFirst, uint_, {x});
    AddIf(body, Binary(Operator::kEqual, x, first), [&](Block& inner) {
      AddToSum(inner, SubgroupNumber());
      inner.push_back(Statement(Stmt::Kind::kBreak));
    });
  });
  block.push_back(std::move(loop));
}

}  // namespace spvdirect::fuzz
