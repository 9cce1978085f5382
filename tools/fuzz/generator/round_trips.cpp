// Chooses copies that go back to their source, that leave a callee through an
// `out` or a global, that only a branch reads, or that a loop makes in part.

#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {
namespace {

using Kind = Variable::Kind;

constexpr uint32_t kSearches = 12;
constexpr uint32_t kMaxCallDepth = 2;
constexpr size_t kMaxFunctions = 8;

bool IsLarge(const Type* type) {
  for (uint32_t i = 0; type->IsStruct() && i < type->length; ++i) {
    if (IsLarge(type->Part(i))) return true;
  }
  return type->IsArray() || type->ScalarCount() >= 8;
}

}  // namespace

// A part of a buffer or of shared memory.
std::optional<Expr> Builder::FindLargeGlobal(bool writable) {
  for (uint32_t attempt = 0; attempt < kSearches; ++attempt) {
    const auto found = FindAggregate(writable);
    const Variable* root = found ? program_.RootOf(found->expr) : nullptr;
    if (root && root->storage != Storage::kFunction &&
        root->storage != Storage::kPrivate && IsLarge(found->expr.type) &&
        IsAssignable(found->expr.type) &&
        (!writable || IsWritable(found->expr))) {
      return found->expr;
    }
  }
  return std::nullopt;
}

// Calls a new function, whose body `fill` writes, given the parameter.
void Builder::CallWith(Block& block, Kind kind, const Expr& argument,
                       const FillWith& fill) {
  if (scope_.call_depth >= kMaxCallDepth ||
      program_.functions.size() >= kMaxFunctions) {
    return;
  }
  const Expr key = Key();
  Scope callee;
  callee.call_depth = scope_.call_depth + 1;
  callee.is_uniform = IsSolo();
  callee.is_exchanging = scope_.is_exchanging;
  callee.result_type = random_.Percent(50) ? uint_ : nullptr;
  const Type* result = callee.result_type;

  std::swap(scope_, callee);
  Block body;
  BeginFunction(body);
  const Expr parameter = Declare(
      {kind, argument.type, Storage::kFunction, LocalLayout(argument.type)});
  scope_.function.parameters = {parameter.number(), scope_.key.number()};
  fill(body, parameter);
  if (result) scope_.function.result = scope_.sum;
  scope_.function.body = std::move(body);
  std::swap(scope_, callee);

  program_.functions.push_back(std::move(callee.function));
  const Expr call = Node(Expr::Kind::kCall, result,
                         program_.functions.size() - 1, {argument, key});
  if (result) return AddToSum(block, call);
  block.push_back(Statement(Stmt::Kind::kEvaluate, {call}));
}

// Changes each element once, or nearly so.
void Builder::AddLoopChange(Block& block, const Expr& array) {
  const Expr offset = Key();
  const bool exact = random_.Percent(70);
  AddLoop(block, LengthOf(array), exact, [&](Block& body, const Expr& i) {
    const Expr rotated = Binary(
        Operator::kModulo, Binary(Operator::kAdd, i, offset), LengthOf(array));
    const Expr leaf = Leaf(Part(array, random_.Percent(30) ? rotated : i));
    if (random_.Percent(50)) AddToSum(body, AsUint(leaf));
    if (random_.Percent(10)) AddJump(body);
    body.push_back(Assign(leaf, Value(leaf.type, 0)));
    if (random_.Percent(15)) AddToSum(body, AsUint(Leaf(array)));
  });
}

// `source` may be the same as `copy`, where the source is not in scope.
void Builder::AddChanges(Block& block, const Expr& copy, const Expr& source) {
  if (random_.Percent(25)) {
    Expr array = copy;
    while (array.type->IsStruct())
      array = Part(array, random_.Below(array.type->length));
    if (array.type->IsArray()) AddLoopChange(block, array);
    if (random_.Percent(15)) AddToSum(block, AsUint(Leaf(source)));
    return;
  }
  for (uint32_t count = random_.Between(1, 4); count > 0; --count) {
    const uint32_t choice = random_.Below(100);
    if (choice < 45) {
      AddLeafWrite(block, copy);
    } else if (choice < 60) {
      AddIf(block, [&](Block& inner) { AddLeafWrite(inner, copy); });
    } else if (choice < 68) {
      const Expr part = copy.type->IsStruct()
                            ? Part(copy, random_.Below(copy.type->length))
                            : RandomPart(copy);
      if (IsAssignable(part.type))
        block.push_back(Assign(part, Value(part.type, 0)));
    } else if (choice < 88) {
      AddToSum(block, AsUint(Leaf(choice < 84 ? copy : source)));
    } else if (choice < 92) {
      AddJump(block);
    } else if (choice < 96) {
      AddLeafWrite(block, source);
    } else {
      AddDisturbance(block);
    }
  }
}

void Builder::AddRoundTrip(Block& block) {
  const auto source = FindLargeGlobal(true);
  if (!source) return AddCopy(block);
  const FillWith change = [&](Block& body, const Expr& parameter) {
    if (random_.Percent(15)) {
      CallWith(body, Kind::kInOut, parameter, change);
    } else {
      AddChanges(body, parameter, parameter);
    }
  };
  if (random_.Percent(30)) {
    CallWith(block, Kind::kInOut, *source, change);
    return AddDigest(block, *source);
  }
  const Expr copy = DeclareLocal(source->type);
  block.push_back(Assign(copy, *source));
  AddChanges(block, copy, *source);
  const auto write_back = [&](Block& inner) {
    if (!copy.type->IsArray() || random_.Percent(75))
      return inner.push_back(Assign(*source, copy));
    AddLoop(inner, LengthOf(copy), true, [&](Block& body, const Expr& i) {
      const Expr element = Part(*source, i);
      body.push_back(Assign(element, Part(copy, i)));
    });
  };
  if (random_.Percent(20)) {
    AddIf(block, write_back);
  } else {
    write_back(block);
  }
  if (random_.Percent(25)) AddChanges(block, copy, *source);
  if (random_.Percent(15)) write_back(block);
  AddDigest(block, *source);
}

// Only a branch reads the copy.
void Builder::AddCopyForBranch(Block& block, const Expr& source) {
  const Expr copy = DeclareLocal(source.type);
  block.push_back(Assign(copy, source));
  if (IsWritable(source) && random_.Percent(30)) AddLeafWrite(block, source);
  AddIf(block, [&](Block& inner) { AddDigest(inner, copy); });
}

// A callee makes a copy, and its caller reads it.
void Builder::AddSharedCopy(Block& block) {
  const auto model = FindLargeGlobal(false);
  if (!model) return AddCopy(block);
  const Type* type = model->type;
  if (type->IsStruct() && scope_.nesting < kMaxNesting && random_.Percent(40))
    return AddCopyForBranch(block, *model);
  const bool is_global =
      type->form != Type::Form::kBlock && random_.Percent(60);
  const Expr copy = is_global
                        ? DeclareGlobal({Kind::kMemory, type, Storage::kPrivate,
                                         LocalLayout(type)})
                        : DeclareLocal(type);
  const auto make_copy = [&](Block& body, const Expr& parameter) {
    const Expr& target = is_global ? copy : parameter;
    const auto source = Find(type, [&](const Object& object) {
      return program_.RootOf(object.expr) == program_.RootOf(*model);
    });
    body.push_back(Assign(target, source ? source->expr : Value(type, 0)));
    if (random_.Percent(10)) AddLeafWrite(body, target);
    if (random_.Percent(15)) AddDisturbance(body);
  };
  const size_t statements = block.size();
  if (is_global) {
    CallWith(block, Kind::kIn, Key(), make_copy);
  } else {
    CallWith(block, Kind::kOut, copy, make_copy);
  }
  if (block.size() == statements) return;
  if (random_.Percent(15)) AddDisturbance(block);
  AddUse(block, copy);
}

// Fills the first elements, however many, and reads one that may be among them.
void Builder::AddRunTimeFill(Block& block, const Expr& copy) {
  const Expr count = DeclareLocal(uint_);
  const Expr index = DeclareLocal(uint_);
  block.push_back(Assign(copy, Constant(copy.type)));
  for (const Expr& local : {count, index}) {
    block.push_back(
        Assign(local, Binary(Operator::kModulo, Key(), LengthOf(copy))));
  }
  const Expr i = DeclareCounter(uint_);
  Stmt loop = Statement(Stmt::Kind::kFor,
                        {Literal(0), Binary(Operator::kLess, i, count),
                         Binary(Operator::kAdd, i, Literal(1))});
  loop.variable = i.number();
  loop.body = LoopBody([&](Block& body) {
    const Expr element = Part(copy, i);
    body.push_back(Assign(element, ElementPattern(copy.type, i)));
  });
  block.push_back(std::move(loop));
  if (random_.Percent(20))
    block.push_back(Assign(count, Binary(Operator::kAdd, count, Literal(1))));
  const Operator test =
      random_.Percent(80) ? Operator::kLess : Operator::kLessEqual;
  AddIf(block, Binary(test, index, count), [&](Block& inner) {
    AddToSum(inner, AsUint(Leaf(Part(copy, index))));
  });
}

// Fills the two ends of an array in different ways.
void Builder::AddRangeFill(Block& block) {
  const auto model = FindAggregate(false);
  const Type* type = model ? model->expr.type : nullptr;
  if (!type || !type->IsArray() || type->form != Type::Form::kPlain ||
      type->length < 2 || !IsAssignable(type)) {
    return AddCopy(block);
  }
  const Expr copy = DeclareLocal(type);
  if (random_.Percent(30)) return AddRunTimeFill(block, copy);
  const uint32_t middle = random_.Between(1, type->length - 1);
  const auto fill = [&](uint32_t first, uint32_t end) {
    AddLoop(block, Literal(end), true, [&](Block& body, const Expr& i) {
      const Expr element = Part(copy, i);
      body.push_back(Assign(element, ElementPattern(type, i)));
    });
    // AddLoop may have added a statement after the loop.
    Stmt& loop = block.end()[block.back().IsLoop() ? -1 : -2];
    if (first != 0) loop.operands[0] = Literal(first);
  };
  const uint32_t choice = random_.Below(3);
  if (choice == 0) block.push_back(Assign(copy, Value(type, 0)));
  fill(0, middle);
  if (choice == 1) fill(middle, type->length);
  const Expr bound = Literal(choice == 2 ? middle : type->length);
  AddToSum(block,
           AsUint(Leaf(Part(copy, Binary(Operator::kModulo, Key(), bound)))));
}

}  // namespace spvdirect::fuzz
