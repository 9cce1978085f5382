// Chooses places and values.

#include <algorithm>
#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {
namespace {

using Form = Type::Form;
using Kind = Expr::Kind;

constexpr uint32_t kSearchAttempts = 12;

}  // namespace

Expr Builder::Node(Kind kind, const Type* type, uint64_t value,
                   std::vector<Expr> operands) {
  return {kind, type, value, std::move(operands), {random_.Word()}};
}

Expr Builder::Literal(uint32_t value) { return {Kind::kLiteral, uint_, value}; }

Expr Builder::Read(uint32_t variable) {
  return {Kind::kVariable, program_.variables[variable].type, variable};
}

Expr Builder::Binary(Operator op, Expr left, Expr right) {
  return {Kind::kOperation,
          IsComparison(op) ? bool_ : uint_,
          static_cast<uint32_t>(op),
          {std::move(left), std::move(right)}};
}

Expr Builder::Part(Expr base, Expr index) {
  const Type* type = base.type->Part(index.value);
  return Node(Kind::kPart, type, 0, {std::move(base), std::move(index)});
}

Expr Builder::Part(Expr base, uint32_t index) {
  return Part(std::move(base), Literal(index));
}

Expr Builder::LengthOf(const Expr& array) {
  if (array.type->form == Form::kSpecialized) {
    return {Kind::kSpecConstant, uint_};
  }
  if (array.type->form == Form::kRuntime && array.kind == Kind::kPart &&
      !array.IsNonUniform() && random_.Percent(50)) {
    return {Kind::kLength, uint_, 0, {array.operands[0]}};
  }
  return Literal(array.type->length);
}

Expr Builder::Invocation() { return {Kind::kInvocation, uint_}; }

// A number that is cheap, has no effects and is unknown to a compiler.
Expr Builder::Key() {
  if (!IsSolo() && random_.Percent(25)) return Invocation();
  if (scope_.key.type == nullptr || random_.Percent(15)) return UniformKey();
  return random_.Percent(15) ? scope_.sum : scope_.key;
}

Expr Builder::UniformKey() {
  if (uses_spec_constant_ && random_.Percent(40)) {
    return {Kind::kSpecConstant, uint_};
  }
  return uniform_key_ ? *uniform_key_ : Literal(random_.Below(60));
}

// Any element of an array, a matrix or a vector.
Expr Builder::RandomPart(const Expr& base) {
  uint32_t length = base.type->length;
  if (base.type->form == Form::kSpecialized) {
    length = std::min(length, program_.spec_default);
  }
  if (!scope_.counters.empty() && random_.Percent(50)) {
    const Counter counter = random_.Pick(scope_.counters);
    if (counter.bound <= length) return Part(base, Read(counter.variable));
  }
  if (random_.Percent(35)) return Part(base, random_.Below(length));

  const Variable* root = program_.RootOf(base);
  const bool is_descriptor = base.type->form == Form::kDescriptors;
  const bool non_uniform = is_descriptor && !IsSolo() && random_.Percent(35);
  const bool uniform =
      !IsSolo() &&
      (is_descriptor || (root && root->storage == Storage::kPushConstant));
  const Expr key = non_uniform ? Invocation() : uniform ? UniformKey() : Key();
  const Expr bound = LengthOf(base);
  const bool masks = bound.kind == Kind::kLiteral &&
                     (length & (length - 1)) == 0 && random_.Percent(50);
  Expr part =
      Part(base, masks ? Binary(Operator::kAnd, key, Literal(length - 1))
                       : Binary(Operator::kModulo, key, bound));
  part.value = non_uniform ? 1 : 0;
  return part;
}

// A part of `base` that has `type`, which `base` must hold.
Expr Builder::Descend(Expr base, const Type* type) {
  while (base.type != type) {
    if (!base.type->IsStruct()) {
      base = RandomPart(base);
      continue;
    }
    const uint32_t member = random_.Below(base.type->length);
    if (base.type->Part(member)->Holds(type)) base = Part(base, member);
  }
  return base;
}

Expr Builder::Leaf(Expr base) {
  while (!base.type->IsScalar()) {
    base = base.type->IsStruct() ? Part(base, random_.Below(base.type->length))
                                 : RandomPart(base);
  }
  return base;
}

Expr Builder::AsUint(Expr scalar) {
  if (scalar.type == uint_) return scalar;
  if (!IsBasic()) return HashOf(std::move(scalar));
  const Operator op =
      scalar.type->IsFloat() ? Operator::kBitcast : Operator::kConvert;
  return {
      Kind::kOperation, uint_, static_cast<uint32_t>(op), {std::move(scalar)}};
}

Expr Builder::Number(uint32_t depth) {
  if (!IsBasic() && depth > 0 && random_.Percent(20)) {
    return Arithmetic(uint_, 1);
  }
  const uint32_t choice = random_.Below(depth == 0 ? 70 : 100);
  if (choice < 20) return Literal(random_.Between(2000, 9000));
  if (choice < 35) return Key();
  if (choice < 38 && !runtime_blocks_.empty()) {
    const Expr block = random_.Pick(runtime_blocks_);
    return LengthOf(Part(block, block.type->length - 1));
  }
  if (choice < 70) return AsUint(Leaf(PickObject().expr));
  if (choice < 74) {
    if (auto call = Call(uint_, std::nullopt)) return *call;
  }
  const auto op =
      random_.Pick<Operator>({Operator::kAdd, Operator::kAdd, Operator::kXor});
  Expr left = Number(depth - 1);
  return Binary(op, std::move(left), Number(0));
}

Expr Builder::Condition() {
  if (uses_subgroups_ && random_.Percent(35)) return DivergentCondition();
  if (!IsBasic() && random_.Percent(35)) {
    return Computation(bool_, /*is_constant=*/random_.Percent(45));
  }
  Expr key = random_.Percent(70) ? Key() : AsUint(Leaf(PickObject().expr));
  if (!scope_.counters.empty() && random_.Percent(40)) {
    key = Read(scope_.counters.back().variable);
  }
  const Expr bit = Literal(1U << random_.Below(2));
  return Binary(Operator::kNotEqual, Binary(Operator::kAnd, key, bit),
                random_.Percent(50) ? bit : Literal(0));
}

Expr Builder::Constant(const Type* type) {
  if (type->IsScalar()) {
    if (type->IsSigned() || type->width != 32) return EdgeConstant(type);
    return Splat(type, random_.Below(type->IsBool() ? 2 : 4000));
  }
  std::vector<Expr> parts;
  parts.reserve(type->length);
  for (uint32_t i = 0; i < type->length; ++i) {
    parts.push_back(Constant(type->Part(i)));
  }
  Expr constant = Node(Kind::kConstruct, type, 0, std::move(parts));
  if (random_.Percent(12)) {
    ForEachExpr(constant, [](Expr& part) { part.value = 0; });
  }
  return constant;
}

Expr Builder::Value(const Type* type, uint32_t depth) {
  if (type == uint_) return Number(depth);
  const uint32_t choice = random_.Below(depth == 0 ? 60 : 100);
  const bool is_specialized = type->form == Form::kSpecialized;
  if (choice < 52 || is_specialized) {
    if (const auto object = Find(type)) {
      Remember(object->expr);
      return object->expr;
    }
  }
  if (is_specialized) return DeclareLocal(type);
  if (type->IsScalar() && !IsBasic()) return Arithmetic(type, depth / 2);
  if (type->IsScalar()) {
    const Expr mask = Literal(type == bool_ ? 1 : 1023);
    return {Kind::kOperation,
            type,
            static_cast<uint32_t>(Operator::kConvert),
            {Binary(Operator::kAnd, Number(0), mask)}};
  }
  if (choice >= 52 && choice < 60) return Constant(type);
  if (choice >= 60 && choice < 67) {
    return Node(Kind::kSelect, type, 0,
                {Condition(), Value(type, 0), Value(type, depth - 1)});
  }
  if (choice >= 67 && choice < 71 && IsSpirv()) {
    const uint32_t part = random_.Below(type->length);
    return Node(Kind::kReplace, type, part,
                {Value(type, depth - 1), Value(type->Part(part), 0)});
  }
  if (choice >= 71 && choice < 88) {
    if (auto call = Call(type, std::nullopt)) return *call;
  }
  return Rebuilt(type, depth);
}

Expr Builder::Rebuilt(const Type* type, uint32_t depth) {
  return Node(Kind::kConstruct, type, 0, PartsFor(type, depth));
}

// A value for element `counter` of `array`: mostly `other[counter]`, and
// otherwise a gather, a call, a strided read or a computed number.
Expr Builder::ElementPattern(const Type* array, const Expr& counter) {
  const Type* element = array->Part(0);
  const uint32_t choice = random_.Below(100);
  if (choice < 12 && element->IsStruct()) {  // Gathered from several arrays.
    std::vector<Expr> members;
    members.reserve(element->length);
    for (const Type* member : element->parts) {
      members.push_back(ElementPattern(
          types().Sequence(Type::Kind::kArray, member, array->length),
          counter));
    }
    return Node(Kind::kConstruct, element, 0, std::move(members));
  }
  const auto exact = choice < 70 ? Find(array) : std::nullopt;
  if (exact) {
    Remember(exact->expr);
    Expr part = Part(exact->expr, counter);
    if (choice > 62 && element->IsAggregate()) {
      if (auto call = Call(element, part)) return *call;
    }
    return part;
  }

  // Put the counter into some index slots of any path to such an element.
  const auto other = choice < 93 ? Find(element) : std::nullopt;
  if (!other) {
    if (element != uint_) return Value(element, 0);
    return Binary(Operator::kAdd, Number(0), counter);
  }
  Expr pattern = other->expr;
  for (Expr* part = &pattern; part->kind == Kind::kPart;
       part = part->operands.data()) {
    const Type* base = part->operands[0].type;
    if (base->IsStruct() || base->form == Form::kDescriptors ||
        part->operands[1].kind == Kind::kInvocation) {
      continue;
    }
    Expr index = counter;
    const bool is_specialized = base->form == Form::kSpecialized;
    if (is_specialized || base->length < array->length || random_.Percent(20)) {
      index =
          Binary(Operator::kMultiply, index, Literal(random_.Between(1, 2)));
      index = Binary(Operator::kAdd, UniformKey(), index);
      index = Binary(
          Operator::kModulo, index,
          is_specialized ? LengthOf(part->operands[0]) : Literal(base->length));
    }
    part->operands[1] = index;
    if (random_.Percent(80)) break;
  }
  return pattern;
}

std::vector<Expr> Builder::PartsFor(const Type* type, uint32_t depth) {
  std::vector<Expr> parts;
  parts.reserve(type->length);
  const uint32_t choice = random_.Below(100);
  if (type->IsArray() && choice < 75) {
    const Expr counter = DeclareValue(uint_);
    const Expr pattern = ElementPattern(type, counter);
    for (uint32_t i = 0; i < type->length; ++i) {
      ForEachExpr(parts.emplace_back(pattern), [&](Expr& expr) {
        if (expr.kind == Kind::kVariable && expr.value == counter.value) {
          expr = Literal(i);
        }
      });
    }
  } else if (const auto source = choice < 55 ? Find(type) : std::nullopt) {
    Remember(source->expr);
    for (uint32_t i = 0; i < type->length; ++i) {
      parts.push_back(Part(source->expr, i));
    }
  } else {
    const bool is_table = choice > 88;
    for (uint32_t i = 0; i < type->length; ++i) {
      parts.push_back(is_table ? Constant(type->Part(i))
                               : Value(type->Part(i), depth / 2));
    }
  }
  if (type->form == Form::kSpecialized) {
    parts.resize(std::min(type->length, program_.spec_default));
  }
  if (random_.Percent(25)) Perturb(parts);
  return parts;
}

// Makes a near miss of a copy: two parts swap, one repeats or one is replaced.
void Builder::Perturb(std::vector<Expr>& parts) {
  Expr& first = parts[random_.Below(parts.size())];
  Expr& second = parts[random_.Below(parts.size())];
  if (&first == &second || first.type != second.type) {
    first = Value(first.type, 0);
  } else if (random_.Percent(60)) {
    std::swap(first, second);
  } else {
    first = second;
  }
}

Builder::Object Builder::PickObject() {
  const std::vector<Object>& objects = scope_.objects;
  const size_t window =
      std::min<size_t>(objects.size(), random_.Pick<size_t>({2, 4, 99, 99}));
  Object object = objects[objects.size() - 1 - random_.Below(window)];
  object.writable &= IsWritable(object.expr);
  return object;
}

std::optional<Builder::Object> Builder::Find(const Type* type,
                                             const Filter& filter) {
  for (uint32_t attempt = 0; attempt < kSearchAttempts; ++attempt) {
    Object object = PickObject();
    if (!object.expr.type->Holds(type)) continue;
    object.expr = Descend(object.expr, type);
    if (!filter || filter(object)) return object;
  }
  return std::nullopt;
}

std::optional<Builder::Object> Builder::FindWritable(const Type* type) {
  return Find(type, [](const Object& object) { return object.writable; });
}

// An array or a struct that can be a value.
std::optional<Builder::Object> Builder::FindAggregate(bool writable) {
  for (uint32_t attempt = 0; attempt < kSearchAttempts; ++attempt) {
    Object object = PickObject();
    if (writable && !object.writable) continue;
    for (Expr& expr = object.expr; expr.type->IsAggregate();) {
      const Type* type = expr.type;
      const uint32_t member = random_.Below(type->length);
      const bool goes_on = type->Part(member)->IsAggregate() &&
                           (type->ScalarCount() > 24 || random_.Percent(45));
      if (IsWhole(type) && !goes_on) return object;
      expr = type->IsStruct() ? Part(expr, member) : RandomPart(expr);
    }
  }
  return std::nullopt;
}

// The same place through the buffer that overlaps its own, if there is one.
std::optional<Expr> Builder::ThroughTwin(const Expr& place) {
  if (place.kind == Kind::kVariable && twins_.count(place.value) != 0) {
    return Read(twins_[place.value]);
  }
  const auto base =
      place.kind == Kind::kPart ? ThroughTwin(place.operands[0]) : std::nullopt;
  if (!base) return std::nullopt;
  Expr part = Part(*base, place.operands[1]);
  part.value = place.value;
  return part;
}

// Makes it likely that the next statements read or disturb `expr`.
void Builder::Remember(const Expr& expr) {
  if (program_.RootOf(expr) != nullptr || expr.IsConstant()) {
    scope_.objects.push_back({expr, IsWritable(expr)});
  }
  if (const auto twin = ThroughTwin(expr)) {
    scope_.objects.push_back({*twin, IsWritable(*twin)});
  }
}

}  // namespace spvdirect::fuzz
