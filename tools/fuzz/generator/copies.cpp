// Chooses the ways in which an array or a struct gets its contents.

#include <numeric>
#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

using Form = Type::Form;

void Builder::AddCopy(Block& block) {
  const auto model = random_.Percent(70) ? FindAggregate(false) : std::nullopt;
  const Type* type = model ? model->expr.type : PickType();
  const Expr copy = DeclareLocal(type);
  if (type->form == Form::kPlain && random_.Percent(10)) {
    program_.variables[copy.value].initializer = Constant(type);
    if (random_.Percent(50)) {
      AddIf(block, [&](Block& inner) { AddFill(inner, copy); });
    }
  } else if (model && IsAssignable(type) && random_.Percent(35)) {
    block.push_back(Assign(copy, model->expr));
    Remember(model->expr);
  } else {
    AddFill(block, copy);
  }
  Remember(copy);
  if (random_.Percent(15)) AddUse(block, copy);
  if (random_.Percent(40)) AddDisturbance(block);
  if (scope_.nesting < kMaxNesting && random_.Percent(12)) {
    // The next iteration reads what this one disturbs.
    AddLoop(block, Literal(2), false, [&](Block& body, const Expr&) {
      AddUse(body, copy);
      AddDisturbance(body);
    });
  } else {
    AddUse(block, copy);
  }
}

// Copies the first elements of `array`, if it has that many.
void Builder::AddGuardedCopy(Block& block, const Expr& array) {
  const uint32_t count = random_.Between(2, 4);
  const Type* type =
      types().Sequence(Type::Kind::kArray, array.type->Part(0), count);
  // Front ends drop a branch on a constant.
  const Expr last = DeclareLocal(uint_);
  block.push_back(Assign(last, Literal(count - 1)));
  Stmt guard = Statement(Stmt::Kind::kIf,
                         {Binary(Operator::kLess, last, LengthOf(array))});
  guard.body = Nested([&](Block& inner) {
    const Expr copy = DeclareLocal(type);
    AddLoop(inner, Literal(count), true, [&](Block& body, const Expr& i) {
      const Expr element = Part(copy, i);
      body.push_back(Assign(element, Part(array, i)));
    });
    AddUse(inner, copy);
  });
  block.push_back(std::move(guard));
}

// Builds a value in a temporary, which is then only copied to its destination.
void Builder::AddBuild(Block& block) {
  const auto target = FindAggregate(true);
  if (!target || !IsAssignable(target->expr.type)) return;
  const Type* type = target->expr.type;
  const Expr temporary = DeclareLocal(type);
  const bool is_initialized = type->form == Form::kPlain && random_.Percent(25);
  if (is_initialized) {
    program_.variables[temporary.value].initializer = Constant(type);
  }
  const auto build = [&](Block& body) {
    if (!is_initialized && type->IsArray() && random_.Percent(60)) {
      AddLoopFill(body, temporary, true);
    } else if (!is_initialized) {
      AddFill(body, temporary);
    }
    if (is_initialized || random_.Percent(40)) AddLeafWrite(body, temporary);
    Remember(target->expr);
    if (random_.Percent(12)) AddUse(body, target->expr);
    if (random_.Percent(12)) AddDisturbance(body);
    if (random_.Percent(10)) AddJump(body);
    const auto copy = [&](Block& inner) {
      inner.push_back(Assign(target->expr, temporary));
    };
    if (random_.Percent(25)) {
      AddIf(body, copy);
    } else {
      copy(body);
    }
    AddDigest(body, target->expr);
  };
  if (random_.Percent(80)) return build(block);
  AddLoop(block, Literal(2), true,
          [&](Block& body, const Expr&) { build(body); });
}

// Gives all of `target` a value, or nearly all.
void Builder::AddFill(Block& block, const Expr& target) {
  const Type* type = target.type;
  const uint32_t choice = budget_ < -10 ? 0 : random_.Below(100);
  if (type->form == Form::kSpecialized &&
      (!IsSpirv() || choice > 30 || !Find(type))) {
    AddLoopFill(block, target, true);
    if (choice > 85) AddPartwiseFill(block, target);
  } else if (!type->IsAggregate() || choice < 50) {
    block.push_back(Assign(target, Value(type, 2)));
  } else if (choice < 58 && scope_.nesting < kMaxNesting) {
    Stmt branch = Statement(Stmt::Kind::kIf, {Condition()});
    const bool was_uniform = std::exchange(scope_.is_uniform, IsSolo());
    const auto fill = [&](Block& inner) { AddFill(inner, target); };
    branch.body = Nested(fill);
    branch.otherwise = random_.Percent(35) ? branch.body : Nested(fill);
    scope_.is_uniform = was_uniform;
    block.push_back(std::move(branch));
  } else {
    // What an inexact fill leaves out must have a value from before.
    const bool exact = random_.Percent(70);
    if (!exact || random_.Percent(20)) {
      Expr before = Constant(type);
      if (exact) ForEachExpr(before, [](Expr& part) { part.value = 0; });
      block.push_back(Assign(target, before));
    }
    if (type->IsArray() && choice > 72) {
      AddLoopFill(block, target, exact);
    } else {
      AddPartwiseFill(block, target);
      if (!exact) block.pop_back();
    }
  }
}

void Builder::AddPartwiseFill(Block& block, const Expr& target) {
  const std::vector<Expr> parts = PartsFor(target.type, 1);
  std::vector<uint32_t> order(parts.size());
  std::iota(order.begin(), order.end(), 0);
  if (random_.Percent(25)) random_.Shuffle(order);
  for (const uint32_t i : order) {
    if (random_.Percent(5)) AddDisturbance(block);
    if (parts[i].type->IsAggregate() && random_.Percent(15)) {
      AddFill(block, Part(target, i));
    } else {
      block.push_back(Assign(Part(target, i), parts[i]));
      ++budget_;
    }
  }
  --budget_;
}

void Builder::AddLoopFill(Block& block, const Expr& target, bool exact) {
  AddLoop(block, LengthOf(target), exact, [&](Block& body, const Expr& i) {
    const Expr mirrored =
        Binary(Operator::kSubtract,
               Binary(Operator::kSubtract, LengthOf(target), Literal(1)), i);
    const Expr element = Part(target, random_.Percent(5) ? mirrored : i);
    const Expr value =
        ElementPattern(target.type, random_.Percent(7) ? mirrored : i);
    if (!exact && random_.Percent(25)) AddJump(body);
    if (random_.Percent(5)) AddDisturbance(body);
    if (random_.Percent(10)) AddLeafWrite(body, Part(target, 0));
    if (element.type->IsArray() && value.kind == Expr::Kind::kPart &&
        random_.Percent(40)) {
      AddLoop(body, LengthOf(element), exact, [&](Block& inner, const Expr& j) {
        const Expr part = Part(element, j);
        inner.push_back(Assign(part, Part(value, j)));
      });
    } else if (element.type->IsStruct() && value.kind == Expr::Kind::kPart &&
               random_.Percent(40)) {
      for (uint32_t m = 0; m < element.type->length; ++m) {
        const Expr member = Part(element, m);
        body.push_back(Assign(member, Part(value, m)));
      }
    } else {
      body.push_back(Assign(element, value));
    }
    if (random_.Percent(6)) AddToSum(body, AsUint(Leaf(element)));

    if (!exact && random_.Percent(15)) AddToSum(body, AsUint(Leaf(target)));
    if (random_.Percent(6)) AddDisturbance(body);
    if (!exact && random_.Percent(15)) AddJump(body);
  });
  // Nested() forgot the array that the loop read. Remember one of its type.
  if (const auto source = Find(target.type)) Remember(source->expr);
}

}  // namespace spvdirect::fuzz
