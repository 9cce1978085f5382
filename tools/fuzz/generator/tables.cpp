// Fills an array with constants and a few run-time values, in branches or in a
// callee, and reads it at run-time indices.

#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {
namespace {

const Type* PickTableType(TypeTable& types, Random& random, const Type* word) {
  const Type* element = types.Vector(word, random.Pick<uint32_t>({1, 1, 2, 3}));
  if (random.Percent(15)) element = types.Struct({word, element});
  if (random.Percent(25))
    element = types.Sequence(Type::Kind::kArray, element, random.Between(2, 4));
  return types.Sequence(Type::Kind::kArray, element, random.Between(3, 12));
}

}  // namespace

void Builder::AddTable(Block& block) {
  const Type* type = PickTableType(types(), random_, uint_);
  const bool in_callee = scope_.call_depth == 0 && random_.Percent(30);
  const bool is_global = in_callee && random_.Percent(50);
  const bool returns_rows = in_callee && !is_global && random_.Percent(35);
  const Expr table = is_global
                         ? DeclareGlobal({Variable::Kind::kMemory, type,
                                          Storage::kPrivate, LocalLayout(type)})
                         : DeclareLocal(type);
  if (random_.Percent(15))
    program_.variables[table.value].initializer = Constant(type);

  // The run-time values, as locals of the function that fills the table.
  std::vector<Expr> values;
  const auto declare_values = [&](Block& body) {
    values.clear();
    const uint32_t count = random_.Percent(55) ? 0 : random_.Between(1, 3);
    while (values.size() < count) {
      Expr value = Number(1);
      values.push_back(DeclareLocal(uint_));
      body.push_back(Assign(values.back(), std::move(value)));
    }
  };
  const uint32_t share_of_values = random_.Pick<uint32_t>({15, 70, 100});
  const auto contents = [&](const Type* part) {
    Expr result = Constant(part);
    ForEachExpr(result, [&](Expr& node) {
      if (node.kind == Expr::Kind::kLiteral && !values.empty() &&
          random_.Percent(share_of_values)) {
        node = random_.Pick(values);
      }
    });
    return result;
  };

  const auto fill = [&](Block& body, const Expr& target, bool is_whole) {
    if (is_whole && random_.Percent(50))
      return body.push_back(Assign(target, contents(type)));
    for (uint32_t i = 0; i < type->length; ++i) {
      if (!is_whole && random_.Percent(50)) continue;
      const Expr element = Part(target, i);
      body.push_back(Assign(element, contents(element.type)));
    }
  };
  // Ifs that compare one key with constants, nested or one after another.
  const auto add_ifs = [&](Block& body, const Fill& arm) {
    const Type* key_type = random_.Percent(50) ? uint_ : int_;
    const Expr key = DeclareLocal(key_type);
    const Expr small =
        Converted(Binary(Operator::kModulo, Key(), Literal(7)), key_type);
    body.push_back(Assign(key, Operation(Operator::kSubtract, key_type,
                                         {small, Splat(key_type, 1)})));
    const uint32_t count = random_.Between(2, 4);
    std::function<void(Block&, uint32_t)> add_from = [&](Block& at,
                                                         uint32_t i) {
      if (i == count) return;
      const Operator op =
          random_.Percent(70) ? Operator::kEqual : Operator::kLess;
      const bool nests = scope_.nesting < kMaxNesting && random_.Percent(60);
      AddIf(at, Comparison(op, key, Splat(key_type, i)), arm,
            [&](Block& otherwise) {
              if (nests) add_from(otherwise, i + 1);
            });
      if (!nests) add_from(at, i + 1);
    };
    add_from(body, 0);
  };
  const auto fill_in_branches = [&](Block& body, const Expr& target) {
    const bool is_whole = random_.Percent(60);
    const Fill arm = [&](Block& inner) { fill(inner, target, is_whole); };
    const uint32_t form = random_.Below(100);
    if (form < 30) return AddSwitch(body, arm);
    if (form < 65) return add_ifs(body, arm);
    if (form < 85) AddIf(body, arm);
  };

  // Returns a call of a new function that fills the table, or returns it.
  const auto call_filler = [&] {
    std::vector<Expr> arguments{Key()};
    Scope other;
    other.result_type = returns_rows ? type : uint_;
    other.call_depth = 1;
    other.is_uniform = IsSolo();
    other.is_exchanging = scope_.is_exchanging;
    std::swap(scope_, other);
    Block body;
    BeginFunction(body);
    const auto finish = [&](const Expr& result) {
      scope_.function.result = result;
      scope_.function.result_layout = LocalLayout(result.type);
      scope_.function.body = std::move(body);
      const Type* result_type = scope_.result_type;
      std::swap(scope_, other);
      program_.functions.push_back(std::move(other.function));
      return Node(Expr::Kind::kCall, result_type, program_.functions.size() - 1,
                  std::move(arguments));
    };
    if (returns_rows) {
      scope_.function.parameters = {scope_.key.number()};
      AddSwitch(body, [&](Block& arm) {
        arm.push_back(Statement(Stmt::Kind::kReturn, {Constant(type)}));
      });
      return finish(Constant(type));
    }
    Expr target = table;
    const bool overwrites = random_.Percent(50);
    if (!is_global) {
      target =
          Declare({overwrites ? Variable::Kind::kOut : Variable::Kind::kInOut,
                   type, Storage::kFunction, LocalLayout(type)});
      scope_.function.parameters.push_back(target.number());
      arguments.insert(arguments.begin(), table);
    }
    scope_.function.parameters.push_back(scope_.key.number());
    declare_values(body);
    if (overwrites) fill(body, target, true);
    fill_in_branches(body, target);
    if (random_.Percent(30)) AddToSum(body, AsUint(Leaf(target)));
    return finish(scope_.sum);
  };

  declare_values(block);
  if (!program_.variables[table.value].initializer) fill(block, table, true);
  const auto refill_and_read = [&](Block& body) {
    if (returns_rows) {
      body.push_back(Assign(table, call_filler()));
    } else if (in_callee) {
      AddToSum(body, call_filler());
    } else {
      fill_in_branches(body, table);
      // The table must keep the value from before.
      if (!values.empty() && random_.Percent(50))
        body.push_back(Assign(values[0], scope_.sum));
    }
    const Expr index = Binary(Operator::kModulo, Key(), LengthOf(table));
    AddToSum(body, AsUint(Leaf(Part(table, index))));
    if (random_.Percent(30)) AddUse(body, table);
  };
  if (scope_.nesting + 1 >= kMaxNesting || random_.Percent(70))
    return refill_and_read(block);
  AddLoop(block, Literal(3), false,
          [&](Block& body, const Expr&) { refill_and_read(body); });
}

}  // namespace spvdirect::fuzz
