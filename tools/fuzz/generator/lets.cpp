// Chooses values and pointers that are kept for later use.

#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

void Builder::AddValueLet(Block& block) {
  const auto model = FindAggregate(false);
  if (!model) return;
  const Expr value =
      random_.Percent(60) ? model->expr : Value(model->expr.type, 2);
  const Expr name = DeclareValue(value.type);
  Stmt let = Statement(Stmt::Kind::kLet, {value});
  let.variable = name.value;
  let.body = Nested([&](Block& body) {
    Remember(model->expr);
    if (random_.Percent(45)) AddDisturbance(body);
    Remember(name);
    AddStatements(body, random_.Below(2));
    AddUse(body, name);
  });
  block.push_back(std::move(let));
}

void Builder::AddPointerLet(Block& block) {
  const Object object = PickObject();
  if (!program_.IsPlace(object.expr)) return;
  // Variable pointers are valid only into these, so a valid module has no
  // others.
  const Storage storage = program_.RootOf(object.expr)->storage;
  if (!passes_pointers_ && storage != Storage::kBuffer &&
      storage != Storage::kAddressed && storage != Storage::kWorkgroup) {
    return;
  }
  const auto model = FindAggregate(false);
  const Type* type = model && object.expr.type->Holds(model->expr.type)
                         ? model->expr.type
                         : Leaf(object.expr).type;
  Expr place = Descend(object.expr, type);
  if (place.IsNonUniform()) return;
  const Variable pointer{Variable::Kind::kPointer, type, storage,
                         LayoutOf(place), object.writable};

  // A choice among push constants cannot be made legal unless it is provably
  // uniform. A lone invocation takes any index, and a loop may diverge.
  const bool may_choose =
      storage != Storage::kPushConstant || (!IsSolo() && !IsInLoop());
  if (program_.has_variable_pointers && may_choose &&
      !program_.RootOf(place)->type->Holds(Type::Kind::kMatrix) &&
      random_.Percent(60)) {
    place = Node(Expr::Kind::kSelect, type, 0,
                 {Condition(), place, OtherPlace(place, pointer)});
    if (pointer.storage == Storage::kPushConstant) {
      place.operands[0] = Binary(Operator::kLess, UniformKey(), Literal(512));
    }
  }
  const Expr name = Declare(pointer);
  Stmt let = Statement(Stmt::Kind::kLet, {place});
  let.variable = name.value;
  let.body = Nested([&](Block& body) {
    Remember(name);
    if (random_.Percent(60)) AddDisturbance(body);
    AddStatements(body, random_.Below(2));
    if (random_.Percent(40)) {
      AddCall(body, name);
    } else {
      AddUse(body, name);
    }
  });
  block.push_back(std::move(let));
}

// A second place for `pointer` to choose: `place` with other indices or, where
// the module may keep such a choice, any place of the same type.
Expr Builder::OtherPlace(const Expr& place, const Variable& pointer) {
  if (!passes_pointers_ && (pointer.storage == Storage::kBuffer ||
                            pointer.storage == Storage::kWorkgroup)) {
    const auto other = Find(place.type, [&](const Object& object) {
      const Variable* root = program_.RootOf(object.expr);
      return program_.IsPlace(object.expr) && !object.expr.IsNonUniform() &&
             root->storage == pointer.storage &&
             !root->type->Holds(Type::Kind::kMatrix) &&
             LayoutOf(object.expr) == pointer.layout &&
             (object.writable || !pointer.writable);
    });
    if (other) return other->expr;
  }
  if (place.kind != Expr::Kind::kPart) return place;
  const Expr& base = place.operands[0];
  const Expr& index = place.operands[1];
  const Variable same_shape;
  if (base.type->IsStruct() || base.type->form == Type::Form::kDescriptors ||
      index.kind == Expr::Kind::kInvocation) {
    return Part(OtherPlace(base, same_shape), index);
  }
  return RandomPart(OtherPlace(base, same_shape));
}

}  // namespace spvdirect::fuzz
