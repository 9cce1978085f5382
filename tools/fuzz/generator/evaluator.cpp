// Invocations run each statement and expression in lockstep, so a barrier has
// nothing to wait for. That is one of the legal schedules, and without a race
// all of them agree. The lanes of a step are those that are active in it.

#include "tools/fuzz/generator/evaluator.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "tools/fuzz/generator/inputs.h"
#include "tools/fuzz/generator/scalars.h"
#include "tools/fuzz/generator/state.h"

namespace spvdirect::fuzz {
namespace {

constexpr uint32_t kMaxStatements = 1500;

using Lanes = State::Lanes;
using Place = State::Place;
using Value = State::Value;

template <typename T>
using PerLane = std::array<T, kMaxInvocations>;
using Values = PerLane<Value>;
using Places = PerLane<Place>;
using Numbers = PerLane<uint64_t>;

// The invocations that have jumped, and wait at their targets.
struct Jumps {
  Lanes broke = 0;
  Lanes continued = 0;
  Lanes ended_case = 0;
};

template <typename Visit>
void ForEachLane(Lanes lanes, Visit visit) {
  for (uint32_t lane = 0; lanes >> lane != 0; ++lane) {
    if ((lanes >> lane & 1) != 0) visit(lane);
  }
}

template <typename Compute>
auto InEachLane(Lanes lanes, Compute compute) {
  PerLane<decltype(compute(0))> results{};
  ForEachLane(lanes, [&](uint32_t lane) { results[lane] = compute(lane); });
  return results;
}

// The case that has `selector` as a label, or else the default, or else null.
const Stmt* CaseFor(const Stmt& choice, uint64_t selector) {
  const Stmt* fallback = nullptr;
  for (const Stmt& arm : choice.body) {
    if (arm.operands.empty()) fallback = &arm;
    for (const Expr& label : arm.operands) {
      if (label.value == selector) return &arm;
    }
  }
  return fallback;
}

class Evaluator {
 public:
  Evaluator(const Program& program, Evaluation& result, const vulkan::Job& job)
      : program_(program),
        result_(result),
        state_(program, job),
        all_((1U << program.invocations) - 1) {}

  vulkan::Buffers Run() {
    for (const uint32_t global : program_.globals) Declare(global, all_);
    RunFunction(program_.functions.back(), all_);
    return state_.ChangedBuffers();
  }

 private:
  // Evaluation goes on, within bounds, until the statement ends.
  bool Require(bool condition, const Expr* operation = nullptr) {
    if (!condition && result_.undefined == nullptr) {
      result_.undefined = current_;
      result_.undefined_operation = operation;
    }
    return condition;
  }

  Places Declare(uint32_t variable, Lanes lanes) {
    const Places places = InEachLane(
        lanes, [&](uint32_t lane) { return state_.Declare(variable, lane); });
    if (const auto& initializer = program_.variables[variable].initializer) {
      Store(places, Compute(*initializer, lanes), lanes);
    }
    return places;
  }

  Places PlacesOf(uint32_t variable, Lanes lanes) {
    return InEachLane(
        lanes, [&](uint32_t lane) { return state_.PlaceOf(variable, lane); });
  }

  void PointTo(uint32_t pointer, const Places& places, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) {
      state_.PlaceOf(pointer, lane) = places[lane];
    });
  }

  Values Load(const Places& places, Lanes lanes) {
    Values values;
    ForEachLane(lanes, [&](uint32_t lane) {
      Require(state_.Load(places[lane], lane, values[lane]));
    });
    return values;
  }

  void Store(const Places& places, const Values& values, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) {
      Require(state_.Store(places[lane], lane, values[lane]));
    });
  }

  uint64_t Defined(const State::Scalar& scalar) {
    Require(scalar.has_value());
    return scalar.value_or(0);
  }

  Numbers Number(const Expr& expr, Lanes lanes) {
    const Values values = Compute(expr, lanes);
    return InEachLane(lanes,
                      [&](uint32_t lane) { return Defined(values[lane][0]); });
  }

  Lanes Test(const Expr& condition, Lanes lanes) {
    const Numbers truths = Number(condition, lanes);
    Lanes taken = 0;
    ForEachLane(lanes, [&](uint32_t lane) {
      if (truths[lane] != 0) taken |= 1U << lane;
    });
    return taken;
  }

  PerLane<uint32_t> Index(const Expr& part, Lanes lanes) {
    const Numbers indices = Number(part.operands[1], lanes);
    return InEachLane(lanes, [&](uint32_t lane) {
      const bool fits = Require(indices[lane] < part.operands[0].type->length);
      return fits ? static_cast<uint32_t>(indices[lane]) : 0;
    });
  }

  Places Locate(const Expr& expr, Lanes lanes) {
    if (expr.kind == Expr::Kind::kVariable) {
      return PlacesOf(expr.number(), lanes);
    }
    if (expr.kind == Expr::Kind::kSelect) {
      const Lanes taken = Test(expr.operands[0], lanes);
      const Places if_true = Locate(expr.operands[1], lanes);
      Places places = Locate(expr.operands[2], lanes);
      ForEachLane(taken, [&](uint32_t lane) { places[lane] = if_true[lane]; });
      return places;
    }
    const Places bases = Locate(expr.operands[0], lanes);
    const PerLane<uint32_t> indices = Index(expr, lanes);
    return InEachLane(
        lanes, [&](uint32_t lane) { return bases[lane].Part(indices[lane]); });
  }

  Values Compute(const Expr& expr, Lanes lanes) {
    const std::vector<Expr>& operands = expr.operands;
    const auto everywhere = [&](uint64_t bits) {
      return InEachLane(lanes, [&](uint32_t) { return Value{bits}; });
    };
    if (lanes == 0) return {};
    switch (expr.kind) {
      case Expr::Kind::kLiteral:
        return everywhere(expr.value);
      case Expr::Kind::kSpecConstant:
        return everywhere(program_.spec_value);
      case Expr::Kind::kInvocation:
        return InEachLane(lanes, [](uint32_t lane) { return Value{lane}; });
      case Expr::Kind::kVariable:
      case Expr::Kind::kPart:
        return program_.RootOf(expr) != nullptr
                   ? Load(Locate(expr, lanes), lanes)
                   : Extract(expr, lanes);
      case Expr::Kind::kLength:
        Locate(operands[0], lanes);
        return everywhere(operands[0].type->parts.back()->length);
      case Expr::Kind::kOperation:
        return Operate(expr, lanes);
      case Expr::Kind::kSubgroup:
        return OperateAcross(expr, lanes);
      case Expr::Kind::kConstruct:
        return Concatenate(operands, lanes);
      case Expr::Kind::kShuffle:
        return Shuffle(expr, lanes);
      case Expr::Kind::kReplace: {
        Values wholes = Compute(operands[0], lanes);
        const Values parts = Compute(operands[1], lanes);
        const uint32_t at = Region{expr.type}.Part(expr.number()).offset;
        ForEachLane(lanes, [&](uint32_t lane) {
          std::copy(parts[lane].begin(), parts[lane].end(), &wholes[lane][at]);
        });
        return wholes;
      }
      case Expr::Kind::kSelect: {
        const Lanes taken = Test(operands[0], lanes);
        const Values if_true = Compute(operands[1], taken);
        Values values = Compute(operands[2], lanes & ~taken);
        ForEachLane(taken,
                    [&](uint32_t lane) { values[lane] = if_true[lane]; });
        return values;
      }
      case Expr::Kind::kCall:
        return Call(expr, lanes);
      case Expr::Kind::kAtomicAdd: {
        const Places places = Locate(operands[0], lanes);
        const Numbers addends = Number(operands[1], lanes);
        Values old = Load(places, lanes);
        const auto add = [&](uint32_t lane) {
          const uint64_t sum = Defined(old[lane][0]) + addends[lane];
          return Value{ScalarBits(expr.type, sum)};
        };
        Store(places, InEachLane(lanes, add), lanes);
        return old;
      }
    }
    return {};
  }

  Values Concatenate(const std::vector<Expr>& parts, Lanes lanes) {
    Values wholes;
    for (const Expr& part : parts) {
      const Values values = Compute(part, lanes);
      ForEachLane(lanes, [&](uint32_t lane) {
        wholes[lane].insert(wholes[lane].end(), values[lane].begin(),
                            values[lane].end());
      });
    }
    return wholes;
  }

  Values Shuffle(const Expr& expr, Lanes lanes) {
    const Values scalars = Concatenate(expr.operands, lanes);
    return InEachLane(lanes, [&](uint32_t lane) {
      const Value& all = scalars[lane];
      Value picked(all.end() - expr.type->length, all.end());
      for (State::Scalar& index : picked) index = all[*index];
      return picked;
    });
  }

  Values Extract(const Expr& expr, Lanes lanes) {
    const Expr& base = expr.operands[0];
    const Values wholes = Compute(base, lanes);
    const PerLane<uint32_t> indices = Index(expr, lanes);
    return InEachLane(lanes, [&](uint32_t lane) {
      const auto first =
          wholes[lane].begin() + Region{base.type}.Part(indices[lane]).offset;
      return Value(first, first + expr.type->ScalarCount());
    });
  }

  Values Operate(const Expr& expr, Lanes lanes) {
    PerLane<std::vector<Operand>> operands;
    for (const Expr& operand : expr.operands) {
      const Values values = Compute(operand, lanes);
      ForEachLane(lanes, [&](uint32_t lane) {
        operands[lane].push_back({operand.type});
        for (const State::Scalar& scalar : values[lane]) {
          operands[lane].back().bits.push_back(Defined(scalar));
        }
      });
    }
    return InEachLane(lanes, [&](uint32_t lane) {
      const auto bits = Apply(expr.op(), expr.type, operands[lane]);
      Require(bits && IsDefinedInLanguage(expr, operands[lane]), &expr);
      return bits ? Value(bits->begin(), bits->end())
                  : Value(expr.type->ScalarCount(), 0);
    });
  }

  // GLSL leaves `%` undefined for negative operands.
  bool IsDefinedInLanguage(const Expr& expr,
                           const std::vector<Operand>& operands) const {
    if (program_.language != Language::kGlsl || !expr.Is(Operator::kModulo) ||
        !expr.type->IsSigned()) {
      return true;
    }
    uint64_t all_bits = 0;
    for (const Operand& operand : operands) {
      for (const uint64_t bits : operand.bits) all_bits |= bits;
    }
    return all_bits < SignBit(expr.type->Component());
  }

  Values OperateAcross(const Expr& expr, Lanes lanes) {
    Require(lanes_are_together_);
    const Numbers numbers =
        expr.operands.empty() ? Numbers{} : Number(expr.operands[0], lanes);
    std::vector<std::optional<uint64_t>> operands(program_.invocations);
    ForEachLane(lanes, [&](uint32_t lane) { operands[lane] = numbers[lane]; });
    const auto op = static_cast<SubgroupOperator>(expr.value);
    return InEachLane(lanes, [&](uint32_t lane) {
      return Value{Apply(op, expr.type, lane, operands)};
    });
  }

  // Binds the parameters, and returns the places of the arguments that have
  // one.
  std::vector<Places> PassArguments(const Expr& call, Lanes lanes) {
    const auto& parameters = program_.functions[call.value].parameters;
    std::vector<Places> places(parameters.size());
    std::vector<Values> values(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Variable::Kind kind = program_.variables[parameters[i]].kind;
      const Expr& argument = call.operands[i];
      if (kind == Variable::Kind::kValue || !program_.IsPlace(argument)) {
        values[i] = Compute(argument, lanes);
        continue;
      }
      places[i] = Locate(argument, lanes);
      if (kind == Variable::Kind::kIn) values[i] = Load(places[i], lanes);
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Variable::Kind kind = program_.variables[parameters[i]].kind;
      if (kind == Variable::Kind::kPointer) {
        PointTo(parameters[i], places[i], lanes);
        continue;
      }
      // glslang reads an `in` argument after the later ones have had their
      // effects.
      if (kind == Variable::Kind::kIn && program_.IsPlace(call.operands[i])) {
        Require(Load(places[i], lanes) == values[i]);
      }
      if (kind == Variable::Kind::kInOut) values[i] = Load(places[i], lanes);
      const Places parameter = Declare(parameters[i], lanes);
      if (kind != Variable::Kind::kOut) Store(parameter, values[i], lanes);
    }
    return places;
  }

  Values Call(const Expr& call, Lanes lanes) {
    const Function& callee = program_.functions[call.value];
    const std::vector<Places> arguments = PassArguments(call, lanes);
    Values results = RunFunction(callee, lanes);
    // A function that was cut short has returned nothing.
    for (Value& result : results) {
      if (call.type) result.resize(call.type->ScalarCount());
    }
    for (size_t i = 0; i < callee.parameters.size(); ++i) {
      const uint32_t parameter = callee.parameters[i];
      const Variable::Kind kind = program_.variables[parameter].kind;
      if (kind == Variable::Kind::kOut || kind == Variable::Kind::kInOut) {
        Store(arguments[i], Load(PlacesOf(parameter, lanes), lanes), lanes);
      }
    }
    return results;
  }

  Values RunFunction(const Function& function, Lanes lanes) {
    Values callers = std::exchange(returned_, {});
    for (const uint32_t local : function.locals) Declare(local, lanes);
    Jumps jumps;
    lanes = Run(function.body, lanes, jumps);
    if (function.result) Return(*function.result, lanes);
    return std::exchange(returned_, std::move(callers));
  }

  void Return(const Expr& result, Lanes lanes) {
    const Values values = Compute(result, lanes);
    ForEachLane(lanes, [&](uint32_t lane) { returned_[lane] = values[lane]; });
  }

  void Bind(uint32_t variable, const Expr& expr, Lanes lanes) {
    if (program_.variables[variable].kind == Variable::Kind::kPointer) {
      return PointTo(variable, Locate(expr, lanes), lanes);
    }
    const Values values = Compute(expr, lanes);
    Store(Declare(variable, lanes), values, lanes);
  }

  Lanes Loop(const Stmt& loop, Lanes lanes) {
    Lanes done = 0;
    Bind(loop.variable, loop.operands[0], lanes);
    for (bool test = loop.kind == Stmt::Kind::kFor;
         lanes != 0 && Require(++statements_ < kMaxStatements); test = true) {
      const Lanes staying = test ? Test(loop.operands[1], lanes) : lanes;
      Jumps jumps;
      const Lanes finished = Run(loop.body, staying, jumps);
      done |= (lanes & ~staying) | jumps.broke;
      lanes = finished | jumps.continued;
      Bind(loop.variable, loop.operands[2], lanes);
    }
    return done;
  }

  Lanes Switch(const Stmt& choice, Lanes lanes, Jumps& jumps) {
    const Numbers selectors = Number(choice.operands[0], lanes);
    const Lanes outer_ended = std::exchange(jumps.ended_case, 0);
    const bool were_together = lanes_are_together_;
    Lanes waiting = lanes;
    Lanes active = 0;
    for (const Stmt& arm : choice.body) {
      ForEachLane(waiting, [&](uint32_t lane) {
        if (CaseFor(choice, selectors[lane]) == &arm) active |= 1U << lane;
      });
      waiting &= ~active;
      std::set<uint64_t> distinct;
      ForEachLane(active,
                  [&](uint32_t lane) { distinct.insert(selectors[lane]); });
      lanes_are_together_ = were_together && distinct.size() == 1;
      active = Run(arm.body, active, jumps);
    }
    lanes_are_together_ = were_together;
    return waiting | active | std::exchange(jumps.ended_case, outer_ended);
  }

  // These return the invocations that go on to the next statement.
  Lanes Run(const Block& block, Lanes lanes, Jumps& jumps) {
    const Stmt* outer = current_;
    for (const Stmt& stmt : block) {
      if (lanes == 0 || result_.undefined != nullptr) break;
      current_ = &stmt;
      Require(++statements_ < kMaxStatements);
      lanes = Run(stmt, lanes, jumps);
    }
    current_ = outer;
    return result_.undefined == nullptr ? lanes : 0;
  }

  Lanes Run(const Stmt& stmt, Lanes lanes, Jumps& jumps) {
    const std::vector<Expr>& operands = stmt.operands;
    switch (stmt.kind) {
      case Stmt::Kind::kAssign: {
        const Places places = Locate(operands[0], lanes);
        Store(places, Compute(operands[1], lanes), lanes);
        return lanes;
      }
      case Stmt::Kind::kEvaluate:
        Compute(operands[0], lanes);
        return lanes;
      case Stmt::Kind::kIf: {
        const Lanes taken = Test(operands[0], lanes);
        const Lanes after_body = Run(stmt.body, taken, jumps);
        return after_body | Run(stmt.otherwise, lanes & ~taken, jumps);
      }
      case Stmt::Kind::kFor:
      case Stmt::Kind::kDoWhile:
        return Loop(stmt, lanes);
      case Stmt::Kind::kLet:
        Bind(stmt.variable, operands[0], lanes);
        return Run(stmt.body, lanes, jumps);
      case Stmt::Kind::kSwitch:
        return Switch(stmt, lanes, jumps);
      case Stmt::Kind::kEndCase:
        jumps.ended_case |= lanes;
        return 0;
      case Stmt::Kind::kBreak:
        jumps.broke |= lanes;
        return 0;
      case Stmt::Kind::kContinue:
        jumps.continued |= lanes;
        return 0;
      case Stmt::Kind::kReturn:
        if (!operands.empty()) Return(operands[0], lanes);
        return 0;
      case Stmt::Kind::kBarrier:
        Require(lanes == all_ && lanes_are_together_);
        state_.Barrier();
        return lanes;
      case Stmt::Kind::kCase:  // Switch() runs the bodies.
      case Stmt::Kind::kUnreachable:
        Require(false);
    }
    return 0;
  }

  const Program& program_;
  Evaluation& result_;
  State state_;
  const Lanes all_;
  Values returned_;  // By the function that is running.
  // False in a case that invocations reach with different selectors. Even with
  // maximal reconvergence, a driver may run those together or apart.
  bool lanes_are_together_ = true;
  uint32_t statements_ = 0;
  const Stmt* current_ = nullptr;
};

}  // namespace

Evaluation Evaluate(const Program& program) {
  Evaluation evaluation;
  for (uint32_t run = 0; run < kRuns && !evaluation.undefined; ++run) {
    const vulkan::Job job = RandomJob(program, run);
    evaluation.runs.push_back({job, Evaluator(program, evaluation, job).Run()});
  }
  return evaluation;
}

}  // namespace spvdirect::fuzz
