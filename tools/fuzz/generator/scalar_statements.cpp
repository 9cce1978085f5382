// Chooses statements for a scalar optimizer to work on. Basic programs have
// none of them.

#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

void Builder::AddScalarStatement(Block& block) {
  enum Choice {
    kComputation,
    kDiamond,
    kPartlySetLocal,
    kSwitch,
    kCountedLoop,
    kNestedReturn,
    kUnreachable,
    kTable,
    kReducibleCall,
    kSubgroup
  };
  const uint32_t nests = scope_.nesting < kMaxNesting ? 1 : 0;
  switch (random_.Weighted<Choice>({{36, kComputation},
                                    {10, kDiamond},
                                    {10 * nests, kPartlySetLocal},
                                    {13 * nests, kSwitch},
                                    {12 * nests, kCountedLoop},
                                    {9 * nests, kNestedReturn},
                                    {7 * nests, kUnreachable},
                                    {8 * nests, kTable},
                                    {8 * nests, kReducibleCall},
                                    {uses_subgroups_ ? 45 : 0, kSubgroup}})) {
    case kComputation:
      return AddComputation(block);
    case kTable:
      return AddTable(block);
    case kReducibleCall:
      return AddReducibleCall(block);
    case kDiamond:
      return AddDiamond(block);
    case kPartlySetLocal:
      return AddPartlySetLocal(block);
    case kSwitch:
      return AddSwitch(block, [&](Block& body) { AddSmallStatement(body); });
    case kCountedLoop:
      return AddCountedLoop(block);
    case kNestedReturn: {
      const auto search = [&](Block& body, const Expr&) {
        AddNestedReturn(body, random_.Between(1, 3));
      };
      if (scope_.call_depth > 0) return search(block, {});
      const Type* type = random_.Percent(50) ? uint_ : PickNumberType();
      if (const auto call = CallHelper(NumberOperand(type), search)) {
        AddToSum(block, AsUint(Leaf(*call)));
      }
      return;
    }
    case kUnreachable:
      return AddUnreachableCode(block);
    case kSubgroup:
      return AddSubgroupStatement(block);
  }
}

// The body of a construct that is there for the sake of its control flow.
void Builder::AddSmallStatement(Block& block) {
  const uint32_t choice = random_.Below(100);
  if (choice < 22 && budget_ > 0) return AddStatement(block);
  if (choice < 50) return AddComputation(block);
  AddToSum(block, uses_subgroups_ && choice < 70 ? SubgroupNumber() : Key());
}

Expr Builder::Computation(const Type* type, bool is_constant) {
  const bool outer = std::exchange(scope_.wants_constants, is_constant);
  Expr computation = Arithmetic(type, random_.Pick<uint32_t>({1, 1, 2}));
  scope_.wants_constants = outer;
  return computation;
}

// Assigns to a number or to a component of it, or defines a new one.
void Builder::AddComputation(Block& block) {
  const bool is_constant = random_.Percent(45);
  if (!scope_.numbers.empty() && random_.Percent(45)) {
    const Object old = random_.Pick(scope_.numbers);
    if (old.writable) {
      const Expr target = random_.Percent(50) ? Leaf(old.expr) : old.expr;
      block.push_back(Assign(target, Computation(target.type, is_constant)));
      if (random_.Percent(40)) AddObservation(block, old.expr);
      return;
    }
  }
  const Expr value = Computation(PickNumberType(), is_constant);
  const Expr local = DeclareLocal(value.type);
  block.push_back(Assign(local, value));
  if (is_constant && random_.Percent(60)) {
    scope_.constants.push_back(local);
  } else {
    scope_.numbers.push_back({local, true});
    // A common subexpression, unless an operand is written in between.
    if (random_.Percent(25)) scope_.numbers.push_back({value});
  }
  if (random_.Percent(90)) AddObservation(block, local);
}

// Sums up many single operations, mostly on constants. A folder has a case for
// each operator, type and edge value, and only such a dense form meets them
// all.
void Builder::AddOperatorSamples(Block& block) {
  Expr total = Literal(0);
  for (uint32_t i = random_.Between(6, 10); i > 0; --i) {
    scope_.wants_constants = random_.Percent(65);
    const Type* type = random_.Percent(12) ? bool_ : PickNumberType();
    const Expr sample =
        random_.Percent(75) ? OperationOn(type, 0) : Arithmetic(type, 1);
    scope_.wants_constants = false;
    total =
        Binary(Operator::kAdd, Binary(Operator::kMultiply, total, Literal(3)),
               AsUint(Leaf(sample)));
  }
  AddToSum(block, total);
  ++budget_;
}

// Makes the result depend on `object`. Some components of a vector may stay
// dead. This is free, so that it does not cut the program short.
void Builder::AddObservation(Block& block, const Expr& object) {
  if (object.type->IsAggregate()) return AddDigest(block, object);
  Expr total = AsUint(Leaf(object));
  for (uint32_t i = 0; i < object.type->length; ++i) {
    if (random_.Percent(45)) continue;
    total = Binary(Operator::kAdd, AsUint(Part(object, i)),
                   Binary(Operator::kMultiply, total, Literal(3)));
  }
  AddToSum(block, total);
  ++budget_;
}

// Branches and loops may have changed the variables since they were observed.
void Builder::AddFinalObservations(Block& block) {
  for (const Object& number : std::vector<Object>(scope_.numbers)) {
    if (number.writable && random_.Percent(60)) {
      AddToSum(block, AsUint(Leaf(number.expr)));
    }
  }
}

// An if that only chooses a value, and so could become a select.
void Builder::AddDiamond(Block& block) {
  const Expr local = DeclareLocal(PickNumberType());
  const auto set = [&](Block& inner) {
    const Expr value = Arithmetic(local.type, random_.Below(2));
    inner.push_back(Assign(local, value));
  };
  const bool has_else = random_.Percent(60);
  if (!has_else) set(block);
  AddIf(block, Condition(), set, has_else ? Fill(set) : Fill());
  scope_.numbers.push_back({local, true});
  AddObservation(block, local);
}

// A local that is undefined on some paths, and is read only on the others.
void Builder::AddPartlySetLocal(Block& block) {
  const Type* type =
      random_.Percent(25) ? random_.Pick(aggregates_) : PickNumberType();
  const Expr local = DeclareLocal(type);
  // If it is a part, the other parts are never set.
  const Expr part = !type->IsScalar() && random_.Percent(40)
                        ? Part(local, random_.Below(type->length))
                        : local;
  const Expr is_set = DeclareLocal(bool_);
  const auto set = [&](Block& inner) {
    inner.push_back(Assign(part, Value(part.type, 1)));
  };
  const auto use = [&](Block& inner) { AddToSum(inner, AsUint(Leaf(part))); };

  if (random_.Percent(55)) {
    block.push_back(Assign(is_set, Condition()));
    AddIf(block, is_set, set);
    if (random_.Percent(40)) AddSmallStatement(block);
    return AddIf(block, is_set, use);
  }
  // A later iteration reads it.
  block.push_back(Assign(is_set, Splat(bool_, 0)));
  AddLoop(block, Literal(3), false, [&](Block& body, const Expr&) {
    AddIf(body, is_set, use);
    AddIf(body, Condition(), [&](Block& inner) {
      set(inner);
      inner.push_back(Assign(is_set, Splat(bool_, 1)));
    });
  });
}

}  // namespace spvdirect::fuzz
