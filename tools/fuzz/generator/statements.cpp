// Chooses statements. Most follow one pattern: make a copy, perhaps *disturb*
// it by writing its source, itself or an index, and then read it.

#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {
namespace {

using Form = Type::Form;
using Kind = Stmt::Kind;

}  // namespace

Stmt Builder::Statement(Kind kind, std::vector<Expr> operands) {
  --budget_;
  return {kind, std::move(operands), {random_.Word()}};
}

Stmt Builder::Assign(Expr place, Expr value) {
  return Statement(Kind::kAssign, {std::move(place), std::move(value)});
}

// What a nested block defines or remembers is not used after it.
Block Builder::Nested(const Fill& fill) {
  const size_t objects = scope_.objects.size();
  const size_t numbers = scope_.numbers.size();
  const size_t constants = scope_.constants.size();
  Block block;
  ++scope_.nesting;
  fill(block);
  --scope_.nesting;
  scope_.objects.resize(objects);
  scope_.numbers.resize(numbers);
  scope_.constants.resize(constants);
  return block;
}

void Builder::AddStatements(Block& block, uint32_t count) {
  for (; count > 0 && budget_ > 0; --count) AddStatement(block);
}

void Builder::AddStatement(Block& block) {
  if (!IsBasic() && random_.Percent(50)) return AddScalarStatement(block);
  enum Choice {
    kCopy,
    kBuild,
    kRoundTrip,
    kSharedCopy,
    kRangeFill,
    kFill,
    kDisturb,
    kUse,
    kCall,
    kIf,
    kLoop,
    kExchange,
    kValueLet,
    kPointerLet
  };
  const uint32_t nests = scope_.nesting < kMaxNesting ? 1 : 0;
  const bool exchanges =
      !exchanged_.empty() && scope_.is_uniform && !scope_.is_exchanging;
  const auto some_statements = [&](Block& inner) {
    AddStatement(inner);
    AddStatements(inner, random_.Below(2));
    if (random_.Percent(25)) AddJump(inner);
  };
  switch (random_.Weighted<Choice>(
      {{25, kCopy},
       {12, kBuild},
       {12 * nests, kRoundTrip},
       {5, kSharedCopy},
       {4 * nests, kRangeFill},
       {8, kFill},
       {8, kDisturb},
       {10, kUse},
       {25, kCall},
       {6 * nests, kIf},
       {7 * nests, kLoop},
       {exchanges ? 14 : 0, kExchange},
       {IsSpirv() ? 10 * nests : 0, kValueLet},
       {uses_pointers_ ? 14 * nests : 0, kPointerLet}})) {
    case kCopy:
      return AddCopy(block);
    case kBuild:
      return AddBuild(block);
    case kRoundTrip:
      return AddRoundTrip(block);
    case kSharedCopy:
      return AddSharedCopy(block);
    case kRangeFill:
      return AddRangeFill(block);
    case kFill:
      if (const auto target = FindAggregate(true)) AddFill(block, target->expr);
      return;
    case kDisturb:
      return AddDisturbance(block);
    case kUse:
      return AddUse(block, PickObject().expr);
    case kCall:
      return AddCall(block, std::nullopt);
    case kIf:
      return AddIf(block, some_statements);
    case kLoop:
      return AddLoop(block, Literal(random_.Between(2, 3)), false,
                     [&](Block& body, const Expr&) { some_statements(body); });
    case kExchange:
      return AddExchange(block);
    case kValueLet:
      return AddValueLet(block);
    case kPointerLet:
      return AddPointerLet(block);
  }
}

// Changes something that a recent copy depends on, or may seem to.
void Builder::AddDisturbance(Block& block) {
  const uint32_t choice = random_.Below(100);
  if (choice < 12 && scope_.nesting < kMaxNesting) {
    return AddIf(block, [&](Block& inner) { AddDisturbance(inner); });
  }
  if (choice < 22 && budget_ > 0) return AddCall(block, std::nullopt);
  if (choice < 26 && scope_.is_uniform) {
    return block.push_back(Statement(Kind::kBarrier));
  }
  const auto object = choice < 88 ? FindAggregate(true) : std::nullopt;
  if (!object) {
    if (!IsWritable(scope_.key)) return;
    return block.push_back(
        Assign(scope_.key, Binary(Operator::kAdd, scope_.key, Literal(1))));
  }
  if (choice < 42 && IsAssignable(object->expr.type)) {
    return block.push_back(Assign(object->expr, Value(object->expr.type, 0)));
  }
  const Expr leaf = Leaf(object->expr);
  const Storage storage = program_.RootOf(leaf)->storage;
  if (choice < 52 && leaf.type == uint_ &&
      (storage == Storage::kBuffer || storage == Storage::kWorkgroup)) {
    const Expr addend = Literal(random_.Between(2000, 9000));
    return block.push_back(
        Statement(Kind::kEvaluate,
                  {Node(Expr::Kind::kAtomicAdd, uint_, 0, {leaf, addend})}));
  }
  block.push_back(Assign(leaf, Value(leaf.type, 1)));
}

void Builder::AddLeafWrite(Block& block, const Expr& object) {
  const Expr leaf = Leaf(object);
  block.push_back(Assign(leaf, Value(leaf.type, 0)));
}

void Builder::AddUse(Block& block, const Expr& object) {
  const Type* type = object.type;
  const uint32_t choice = type->IsAggregate() ? random_.Below(100) : 0;
  if (choice >= 82 && IsAssignable(type)) {
    if (const auto target = FindWritable(type)) {
      block.push_back(Assign(target->expr, object));
      return AddDigest(block, target->expr);
    }
  }
  if (choice >= 66 && choice < 82 && IsWhole(type) && budget_ > 0) {
    return AddCall(block, object);
  }
  const Variable* root = program_.RootOf(object);
  if (choice >= 52 && choice < 58 && type->IsArray() && IsWhole(type) &&
      scope_.nesting + 1 < kMaxNesting && program_.preparation.empty()) {
    return AddGuardedCopy(block, object);
  }
  if (choice >= 58 && choice < 66 && type->IsArray() && IsWhole(type) &&
      (!root || root->storage != Storage::kPushConstant)) {
    Expr index = Binary(Operator::kAnd, scope_.key, Literal(7));
    return AddGuardedUse(block, object, std::move(index));
  }
  // The stock passes would make an invalid extract of it.
  if (choice < 50 && type->form == Type::Form::kSpecialized &&
      program_.preparation.empty()) {
    return AddGuardedUse(block, object, Literal(random_.Between(1, 7)));
  }
  if (choice >= 15 && choice < 50 && type->IsArray() &&
      type->Part(0)->IsAggregate() && IsWritable(object)) {
    const Expr element = RandomPart(object);
    const uint32_t parts = element.type->length;
    const uint32_t first = random_.Below(parts);
    const Expr written = Part(element, first);
    const Expr read =
        Part(element, random_.Percent(80) ? (first + 1) % parts : first);
    AddVisit(block, written, read);
    AddVisit(block, written, read);
    return AddToSum(block, AsUint(Leaf(read)));
  }
  if (choice >= 35) return AddDigest(block, object);
  Expr read = AsUint(Leaf(object));
  if (random_.Percent(40)) {
    read = Binary(Operator::kAdd, read, AsUint(Leaf(object)));
  }
  AddToSum(block, read);
}

// Writes `a[i].x` or reads `a[i].y`, in branches and loops. Each access
// computes `i` again.
void Builder::AddVisit(Block& block, const Expr& written, const Expr& read) {
  const auto twice = [&](Block& inner) {
    AddVisit(inner, written, read);
    AddVisit(inner, written, read);
  };
  const uint32_t choice =
      random_.Below(scope_.nesting < kMaxNesting && budget_ > 0 ? 100 : 55);
  if (choice < 20) return AddToSum(block, AsUint(Leaf(read)));
  if (choice < 50) return AddLeafWrite(block, written);
  if (choice < 55) return AddDisturbance(block);
  if (choice < 68) return AddIf(block, twice);
  AddLoop(block, Literal(2), false,
          [&](Block& body, const Expr&) { twice(body); });
}

// `if (index < length) use(array[index])`, where the index may be too large.
void Builder::AddGuardedUse(Block& block, const Expr& array, Expr index) {
  // glslang holds a literal against the default of a specialized length.
  if (!IsSpirv() || index.kind != Expr::Kind::kLiteral) {
    const Expr local = DeclareLocal(uint_);
    block.push_back(Assign(local, std::exchange(index, local)));
  }
  Stmt guard =
      Statement(Kind::kIf, {Binary(Operator::kLess, index, LengthOf(array))});
  if (IsWritable(array) && random_.Percent(25)) {
    AddLeafWrite(guard.body, Part(array, index));
  }
  AddToSum(guard.body, AsUint(Leaf(Part(array, index))));
  block.push_back(std::move(guard));
}

void Builder::AddToSum(Block& block, Expr number) {
  // `number` comes first, since a call in it may change the sum.
  block.push_back(Assign(scope_.sum, Binary(Operator::kAdd, std::move(number),
                                            Binary(Operator::kMultiply,
                                                   scope_.sum, Literal(31)))));
}

// Adds a scalar from each part of `object` to the sum.
void Builder::AddDigest(Block& block, const Expr& object) {
  const Type* type = object.type;
  if (type->IsArray() &&
      (type->length > 2 || type->form != Form::kPlain || random_.Percent(50))) {
    return AddLoop(block, LengthOf(object), true,
                   [&](Block& body, const Expr& i) {
                     ++budget_;
                     AddDigest(body, Part(object, i));
                   });
  }
  if (!type->IsAggregate()) return AddToSum(block, AsUint(Leaf(object)));
  Expr total = AsUint(Leaf(Part(object, 0)));
  for (uint32_t i = 1; i < type->length; ++i) {
    total = Binary(Operator::kAdd, AsUint(Leaf(Part(object, i))),
                   Binary(Operator::kMultiply, total, Literal(3)));
  }
  AddToSum(block, total);
}

// Copies what other invocations wrote, and reads the copy before or after they
// write again.
void Builder::AddExchange(Block& block) {
  Expr source = random_.Pick(exchanged_);
  const Expr own = Part(source, Node(Expr::Kind::kInvocation, uint_, 0));
  if (!IsWhole(source.type) || random_.Percent(40)) source = RandomPart(source);
  const Expr copy = DeclareLocal(source.type);

  block.push_back(Statement(Kind::kBarrier));
  const size_t objects = scope_.objects.size();
  scope_.is_exchanging = true;
  scope_.objects.push_back({source});
  block.push_back(Assign(copy, source));
  AddStatements(block, random_.Below(2));
  const bool reads_early = random_.Percent(55);
  if (reads_early) AddUse(block, copy);
  scope_.is_exchanging = false;
  scope_.objects.resize(objects);
  block.push_back(Statement(Kind::kBarrier));

  if (reads_early && random_.Percent(70)) return;
  if (IsWritable(own)) {
    // Only others write, so no path leads from a write to a read of the copy.
    Stmt branch = Statement(
        Kind::kIf,
        {Binary(Operator::kNotEqual, Node(Expr::Kind::kInvocation, uint_, 0),
                Literal(program_.invocations - 1))});
    branch.body.push_back(Assign(own, Constant(own.type)));
    AddDigest(branch.otherwise, copy);
    block.push_back(std::move(branch));
  }
  Remember(copy);
}

}  // namespace spvdirect::fuzz
