// Chooses ifs, switches and the jumps that leave constructs.

#include <algorithm>
#include <numeric>
#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

using Kind = Stmt::Kind;

bool Builder::IsInLoop() const {
  const auto& open = scope_.constructs;
  return std::count(open.begin(), open.end(), Kind::kFor) != 0;
}

void Builder::AddIf(Block& block, const Fill& fill) {
  AddIf(block, Condition(), fill, [&](Block& otherwise) {
    if (random_.Percent(25)) fill(otherwise);
  });
}

void Builder::AddIf(Block& block, Expr condition, const Fill& body,
                    const Fill& otherwise) {
  Stmt branch = Statement(Kind::kIf, {std::move(condition)});
  const bool was_uniform = std::exchange(scope_.is_uniform, IsSolo());
  branch.body = Nested(body);
  if (otherwise) branch.otherwise = Nested(otherwise);
  scope_.is_uniform = was_uniform;
  block.push_back(std::move(branch));
}

// The selector is one of a few consecutive numbers, and most have a label.
void Builder::AddSwitch(Block& block, const Fill& fill) {
  const Type* type = random_.Percent(50) ? uint_ : int_;
  if (IsSpirv() && random_.Percent(50)) type = PickIntegerType();
  const uint64_t first = random_.Percent(50) ? EdgeBits(type) : 0;
  std::vector<uint64_t> labels(random_.Between(2, 4));
  std::iota(labels.begin(), labels.end(), first);
  random_.Shuffle(labels);

  Expr selector = Splat(type, random_.Pick(labels));
  if (random_.Percent(70)) {
    const Expr count = Literal(static_cast<uint32_t>(labels.size()));
    const Expr key = !scope_.counters.empty() && random_.Percent(50)
                         ? Read(scope_.counters.back().variable)
                         : Key();
    selector = Converted(Binary(Operator::kModulo, key, count), type);
    if (first != 0) {
      selector =
          Operation(Operator::kAdd, type, {selector, Splat(type, first)});
    }
  } else if (random_.Percent(50)) {
    selector = InLocal(selector);
  }
  const bool is_exhaustive = random_.Percent(35);
  if (!is_exhaustive) labels.pop_back();

  Stmt choice = Statement(Kind::kSwitch, {selector});
  Block& cases = choice.body;
  for (const uint64_t label : labels) {
    if (cases.empty() || random_.Percent(75)) cases.push_back({Kind::kCase});
    cases.back().operands.push_back(Splat(type, label));
  }
  if (random_.Percent(70)) {
    cases.insert(cases.begin() + random_.Below(cases.size() + 1),
                 {Kind::kCase});
  }

  const bool was_uniform = std::exchange(scope_.is_uniform, IsSolo());
  scope_.constructs.push_back(Kind::kSwitch);
  for (Stmt& arm : cases) {
    arm.body = Nested([&](Block& body) {
      if (arm.operands.empty() && is_exhaustive && random_.Percent(60)) {
        return body.push_back({Kind::kUnreachable});
      }
      if (random_.Percent(90)) fill(body);
      const uint32_t ending = random_.Below(100);
      if (ending < 12) AddJump(body);
      if (ending >= 35 && ending < 48) AddExit(body);
      if (ending >= 48) body.push_back({Kind::kEndCase});
    });
  }
  scope_.constructs.pop_back();
  scope_.is_uniform = was_uniform;
  block.push_back(std::move(choice));
}

// An exit that is taken on a condition.
void Builder::AddJump(Block& block) {
  if (scope_.constructs.empty() && scope_.call_depth == 0) return;
  AddIf(block, Condition(), [&](Block& inner) {
    if (uses_subgroups_ && random_.Percent(60)) {
      AddToSum(inner, SubgroupNumber());
    }
    AddExit(inner);
  });
}

// Leaves the switch, the iteration, the loop or the function. A return from
// main is rare, since it keeps the rest of the program from running.
void Builder::AddExit(Block& block) {
  const bool in_switch =
      !scope_.constructs.empty() && scope_.constructs.back() == Kind::kSwitch;
  const bool in_main = scope_.call_depth == 0;
  const bool stays = in_main ? IsBasic() || random_.Percent(90)
                             : IsInLoop() && random_.Percent(75);
  if (in_switch && (random_.Percent(25) || (stays && !IsInLoop()))) {
    return block.push_back(Statement(Kind::kEndCase));
  }
  if (!stays || !IsInLoop()) return AddReturn(block);
  const bool breaks = random_.Percent(50) && (IsSpirv() || !in_switch);
  block.push_back(Statement(breaks ? Kind::kBreak : Kind::kContinue));
}

void Builder::AddReturn(Block& block) {
  Stmt exit = Statement(Kind::kReturn);
  if (scope_.result_type == uint_ && !scope_.relayed) {
    exit.operands = {scope_.sum};
  } else {
    Publish(block);
    if (scope_.result_type) {
      exit.operands = {scope_.relayed ? *scope_.relayed
                                      : Value(scope_.result_type, 0)};
    }
  }
  block.push_back(std::move(exit));
}

// A conditional return inside `depth` loops and switches.
void Builder::AddNestedReturn(Block& block, uint32_t depth) {
  if (depth == 0) {
    return AddIf(block, Condition(), [&](Block& inner) {
      if (uses_subgroups_) AddToSum(inner, SubgroupNumber());
      AddReturn(inner);
    });
  }
  bool has_return = false;
  const auto fill = [&](Block& body) {
    if (!std::exchange(has_return, true)) AddNestedReturn(body, depth - 1);
    // A return that does not skip this shows in the sum.
    AddToSum(body, Key());
    if (random_.Percent(15)) AddJump(body);
  };
  if (random_.Percent(40)) return AddSwitch(block, fill);
  AddLoop(block, Literal(random_.Between(2, 3)), false,
          [&](Block& body, const Expr&) { fill(body); });
}

// Blocks that no path reaches, or that no invocation does.
void Builder::AddUnreachableCode(Block& block) {
  const auto dead_end = [&](Block& inner) {
    if (random_.Percent(60)) AddSmallStatement(inner);
    if (random_.Percent(60)) inner.push_back({Kind::kUnreachable});
  };
  if (random_.Percent(35)) {
    const Expr unlikely = Literal(random_.Word());
    return AddIf(block, Binary(Operator::kEqual, Key(), unlikely), dead_end);
  }
  // The merge block of the if is unreachable, and so is the continue target of
  // the loop, unless an exit continues.
  const auto leave = [&](Block& inner) {
    AddToSum(inner, Key());
    AddExit(inner);
  };
  AddLoop(block, Literal(2), false, [&](Block& body, const Expr&) {
    if (random_.Percent(60)) {
      AddIf(body, Condition(), leave, leave);
    } else {
      leave(body);
    }
    dead_end(body);
  });
}

}  // namespace spvdirect::fuzz
