// Invocations run each statement in lockstep, so a barrier has nothing to wait
// for. That is one of the legal schedules, and without a race all of them
// agree.

#include "tools/fuzz/generator/evaluator.h"

#include <map>
#include <optional>

#include "tools/fuzz/generator/inputs.h"

namespace spvdirect::fuzz {
namespace {

constexpr uint32_t kMaxStatements = 1500;

using vulkan::Words;
using Scalar = std::optional<uint32_t>;  // Empty if undefined.
using Value = std::vector<Scalar>;
using Lanes = uint32_t;  // One bit for each invocation.

struct Word {
  Scalar bits;
  // Since the last barrier.
  Lanes readers = 0;
  Lanes writers = 0;
};
using Memory = std::vector<Word>;

struct Place {
  Memory* memory = nullptr;
  Region region;
  Storage storage = Storage::kFunction;
};

// One invocation's view of the variables. Nothing recurses, so each has one
// instance.
struct Invocation {
  std::vector<Memory> own;
  std::vector<Place> places;
  Value returned;
};

// The invocations that left a loop's body early.
struct Jumps {
  Lanes broke = 0;
  Lanes continued = 0;
};

Memory Defined(const Words& words) {
  Memory memory;
  for (const uint32_t word : words) memory.push_back({word});
  return memory;
}

uint32_t Apply(Operator op, uint32_t left, uint32_t right) {
  switch (op) {
    case Operator::kAdd:
      return left + right;
    case Operator::kSubtract:
      return left - right;
    case Operator::kMultiply:
      return left * right;
    case Operator::kModulo:
      return left % right;
    case Operator::kXor:
      return left ^ right;
    case Operator::kAnd:
      return left & right;
    case Operator::kLess:
      return left < right ? 1 : 0;
    case Operator::kLessEqual:
      return left <= right ? 1 : 0;
    case Operator::kGreater:
      return left > right ? 1 : 0;
    case Operator::kNotEqual:
      return left != right ? 1 : 0;
  }
  return 0;
}

class Evaluator {
 public:
  Evaluator(const Program& program, const vulkan::Job& job)
      : program_(program),
        job_(job),
        all_((1U << program.invocations) - 1),
        push_constants_(Defined(job.push_constants)),
        workgroup_(program.variables.size()),
        invocations_(program.invocations) {
    for (const auto& [slot, words] : job.buffers) {
      buffer_numbers_[slot] = buffers_.size();
      buffers_.push_back(Defined(words));
    }
    ForEachLane(all_, [&](uint32_t lane) {
      invocations_[lane].own.resize(program.variables.size());
      invocations_[lane].places.resize(program.variables.size());
      for (const uint32_t global : program.globals) Declare(global, lane);
    });
  }

  vulkan::Buffers Run() {
    RunFunction(program_.functions.back(), all_);
    vulkan::Buffers changed;
    auto memory = buffers_.begin();
    for (const auto& [slot, initial] : job_.buffers) {
      Words words;
      for (const Word& word : *memory++) words.push_back(word.bits.value_or(0));
      if (words != initial) changed[slot] = words;
    }
    return changed;
  }

  const Stmt* undefined() const { return undefined_; }

 private:
  template <typename Visit>
  static void ForEachLane(Lanes lanes, Visit visit) {
    for (uint32_t lane = 0; lanes >> lane != 0; ++lane) {
      if ((lanes >> lane & 1) != 0) visit(lane);
    }
  }

  // Evaluation goes on, within bounds, until the statement ends.
  bool Require(bool condition) {
    if (!condition && undefined_ == nullptr) undefined_ = current_;
    return condition;
  }

  const Place& Declare(uint32_t number, uint32_t lane) {
    const Variable& variable = program_.variables[number];
    Place& place = invocations_[lane].places[number];
    place = {nullptr, {variable.type, variable.layout}, variable.storage};
    if (variable.IsBuffer()) {
      place.memory = &buffers_[buffer_numbers_.at(MemoryOf(variable))];
    } else if (variable.storage == Storage::kPushConstant) {
      place.memory = &push_constants_;
    } else {
      place.memory = variable.storage == Storage::kWorkgroup
                         ? &workgroup_[number]
                         : &invocations_[lane].own[number];
      place.memory->assign(SizeOf(variable.type, variable.layout), {});
    }
    if (variable.initializer) {
      Store(place, Compute(*variable.initializer, lane), lane);
    }
    return place;
  }

  Value Load(const Place& place, uint32_t lane) {
    Value value;
    place.region.ForEachScalar([&](const Region& scalar) {
      Word& word = (*place.memory)[scalar.offset];
      Require((word.writers & ~(1U << lane)) == 0);
      word.readers |= 1U << lane;
      value.push_back(word.bits && scalar.type->kind == Type::Kind::kBool
                          ? ScalarBits(scalar.type, *word.bits)
                          : word.bits);
    });
    return value;
  }

  void Store(const Place& place, const Value& value, uint32_t lane) {
    if (undefined_ != nullptr) return;
    auto next = value.begin();
    place.region.ForEachScalar([&](const Region& scalar) {
      Word& word = (*place.memory)[scalar.offset];
      Require(((word.readers | word.writers) & ~(1U << lane)) == 0);
      Require(next->has_value() || (place.storage != Storage::kBuffer &&
                                    place.storage != Storage::kAddressed));
      word.writers |= 1U << lane;
      word.bits = *next++;
    });
  }

  uint32_t Number(const Expr& expr, uint32_t lane) {
    const Scalar scalar = Compute(expr, lane)[0];
    Require(scalar.has_value());
    return scalar.value_or(0);
  }

  uint32_t Index(const Expr& part, uint32_t lane) {
    const uint32_t index = Number(part.operands[1], lane);
    return Require(index < part.operands[0].type->length) ? index : 0;
  }

  Place Locate(const Expr& expr, uint32_t lane) {
    if (expr.kind == Expr::Kind::kVariable) {
      return invocations_[lane].places[expr.value];
    }
    if (expr.kind == Expr::Kind::kSelect) {
      const uint32_t condition = Number(expr.operands[0], lane);
      const Place if_true = Locate(expr.operands[1], lane);
      const Place if_false = Locate(expr.operands[2], lane);
      return condition != 0 ? if_true : if_false;
    }
    Place place = Locate(expr.operands[0], lane);
    const uint32_t index = Index(expr, lane);
    if (place.region.type->form == Type::Form::kDescriptors) {
      place.memory += index;
      place.region.type = expr.type;
    } else {
      place.region = place.region.Part(index);
    }
    return place;
  }

  Value Compute(const Expr& expr, uint32_t lane) {
    const std::vector<Expr>& operands = expr.operands;
    switch (expr.kind) {
      case Expr::Kind::kLiteral:
        return {ScalarBits(expr.type, expr.value)};
      case Expr::Kind::kSpecConstant:
        return {program_.spec_value};
      case Expr::Kind::kInvocation:
        return {lane};
      case Expr::Kind::kVariable:
      case Expr::Kind::kPart:
        return program_.RootOf(expr) != nullptr ? Load(Locate(expr, lane), lane)
                                                : Extract(expr, lane);
      case Expr::Kind::kLength:
        return {Locate(operands[0], lane).region.type->parts.back()->length};
      case Expr::Kind::kBinary: {
        const auto op = static_cast<Operator>(expr.value);
        const uint32_t left = Number(operands[0], lane);
        const uint32_t right = Number(operands[1], lane);
        return {Require(op != Operator::kModulo || right != 0)
                    ? Apply(op, left, right)
                    : 0};
      }
      case Expr::Kind::kConvert: {
        const uint32_t number = Number(operands[0], lane);
        // Larger numbers would round, in a mode that Vulkan leaves open.
        Require(expr.type->kind != Type::Kind::kFloat || number < 1U << 24);
        return {ScalarBits(expr.type, number)};
      }
      case Expr::Kind::kConstruct: {
        Value value;
        for (const Expr& operand : operands) {
          const Value part = Compute(operand, lane);
          value.insert(value.end(), part.begin(), part.end());
        }
        return value;
      }
      case Expr::Kind::kReplace: {
        Value value = Compute(operands[0], lane);
        uint32_t at = Region{expr.type}.Part(expr.value).offset;
        for (const Scalar& bits : Compute(operands[1], lane)) {
          value[at++] = bits;
        }
        return value;
      }
      case Expr::Kind::kSelect:
        return Compute(operands[Number(operands[0], lane) != 0 ? 1 : 2], lane);
      case Expr::Kind::kCall:
        Call(expr, 1U << lane);
        return invocations_[lane].returned;
      case Expr::Kind::kAtomicAdd: {
        const Place place = Locate(operands[0], lane);
        const uint32_t addend = Number(operands[1], lane);
        const Scalar old = Load(place, lane)[0];
        Require(old.has_value());
        Store(place, {old.value_or(0) + addend}, lane);
        return {old};
      }
    }
    return {};
  }

  Value Extract(const Expr& expr, uint32_t lane) {
    const Expr& base = expr.operands[0];
    const Value whole = Compute(base, lane);
    const auto first =
        whole.begin() + Region{base.type}.Part(Index(expr, lane)).offset;
    return {first, first + expr.type->ScalarCount()};
  }

  // Binds the parameters, and returns the places of the arguments that have
  // one.
  std::vector<Place> PassArguments(const Expr& call, uint32_t lane) {
    const auto& parameters = program_.functions[call.value].parameters;
    std::vector<Place> places(parameters.size());
    std::vector<Value> values(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Variable::Kind kind = program_.variables[parameters[i]].kind;
      const Expr& argument = call.operands[i];
      if (kind == Variable::Kind::kValue || !program_.IsPlace(argument)) {
        values[i] = Compute(argument, lane);
        continue;
      }
      places[i] = Locate(argument, lane);
      if (kind == Variable::Kind::kIn) values[i] = Load(places[i], lane);
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Variable::Kind kind = program_.variables[parameters[i]].kind;
      if (kind == Variable::Kind::kPointer) {
        invocations_[lane].places[parameters[i]] = places[i];
        continue;
      }
      // glslang reads an `in` argument after the later ones have had their
      // effects.
      if (kind == Variable::Kind::kIn && places[i].memory != nullptr) {
        Require(Load(places[i], lane) == values[i]);
      }
      if (kind == Variable::Kind::kInOut) values[i] = Load(places[i], lane);
      const Place& parameter = Declare(parameters[i], lane);
      if (kind != Variable::Kind::kOut) Store(parameter, values[i], lane);
    }
    return places;
  }

  void Call(const Expr& call, Lanes lanes) {
    const Function& callee = program_.functions[call.value];
    std::vector<std::vector<Place>> arguments(program_.invocations);
    ForEachLane(lanes, [&](uint32_t lane) {
      arguments[lane] = PassArguments(call, lane);
    });
    RunFunction(callee, lanes);
    ForEachLane(lanes, [&](uint32_t lane) {
      Invocation& invocation = invocations_[lane];
      // A function that was cut short has returned nothing.
      if (call.type) invocation.returned.resize(call.type->ScalarCount());
      for (size_t i = 0; i < callee.parameters.size(); ++i) {
        const uint32_t parameter = callee.parameters[i];
        const Variable::Kind kind = program_.variables[parameter].kind;
        if (kind == Variable::Kind::kOut || kind == Variable::Kind::kInOut) {
          Store(arguments[lane][i], Load(invocation.places[parameter], lane),
                lane);
        }
      }
    });
  }

  void RunFunction(const Function& function, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) {
      for (const uint32_t local : function.locals) Declare(local, lane);
    });
    Jumps jumps;
    lanes = Run(function.body, lanes, jumps);
    if (function.result) Return(*function.result, lanes);
  }

  void Return(const Expr& result, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) {
      invocations_[lane].returned = Compute(result, lane);
    });
  }

  Lanes Test(const Expr& condition, Lanes lanes) {
    Lanes taken = 0;
    ForEachLane(lanes, [&](uint32_t lane) {
      taken |= Number(condition, lane) << lane;
    });
    return taken;
  }

  void Assign(const Expr& target, const Expr& source, Lanes lanes) {
    std::vector<Place> places(program_.invocations);
    ForEachLane(lanes,
                [&](uint32_t lane) { places[lane] = Locate(target, lane); });
    // In lockstep, since the callee may hold a barrier.
    const bool is_call = source.kind == Expr::Kind::kCall;
    if (is_call) Call(source, lanes);
    ForEachLane(lanes, [&](uint32_t lane) {
      Store(places[lane],
            is_call ? invocations_[lane].returned : Compute(source, lane),
            lane);
    });
  }

  void Bind(uint32_t variable, const Expr& expr, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) {
      if (program_.variables[variable].kind == Variable::Kind::kPointer) {
        invocations_[lane].places[variable] = Locate(expr, lane);
      } else {
        const Value value = Compute(expr, lane);
        Store(Declare(variable, lane), value, lane);
      }
    });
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

  void Barrier(Lanes lanes) {
    Require(lanes == all_);
    const auto forget_accesses = [](std::vector<Memory>& memories) {
      for (Memory& memory : memories) {
        for (Word& word : memory) word.readers = word.writers = 0;
      }
    };
    forget_accesses(workgroup_);
    if (program_.barriers_order_buffers) forget_accesses(buffers_);
  }

  // These return the invocations that go on to the next statement.
  Lanes Run(const Block& block, Lanes lanes, Jumps& jumps) {
    const Stmt* outer = current_;
    for (const Stmt& stmt : block) {
      if (lanes == 0 || undefined_ != nullptr) break;
      current_ = &stmt;
      Require(++statements_ < kMaxStatements);
      lanes = Run(stmt, lanes, jumps);
    }
    current_ = outer;
    return undefined_ == nullptr ? lanes : 0;
  }

  Lanes Run(const Stmt& stmt, Lanes lanes, Jumps& jumps) {
    const std::vector<Expr>& operands = stmt.operands;
    switch (stmt.kind) {
      case Stmt::Kind::kAssign:
        Assign(operands[0], operands[1], lanes);
        return lanes;
      case Stmt::Kind::kEvaluate:
        if (operands[0].kind == Expr::Kind::kCall) {
          Call(operands[0], lanes);
        } else {
          ForEachLane(lanes,
                      [&](uint32_t lane) { Compute(operands[0], lane); });
        }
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
        Barrier(lanes);
        return lanes;
    }
    return 0;
  }

  const Program& program_;
  const vulkan::Job& job_;
  const Lanes all_;
  Memory push_constants_;
  std::vector<Memory> buffers_;  // In the order of their slots.
  std::map<vulkan::Slot, size_t> buffer_numbers_;
  std::vector<Memory> workgroup_;
  std::vector<Invocation> invocations_;
  uint32_t statements_ = 0;
  const Stmt* current_ = nullptr;
  const Stmt* undefined_ = nullptr;
};

}  // namespace

Evaluation Evaluate(const Program& program) {
  Evaluation evaluation;
  for (uint32_t run = 0; run < kRuns && !evaluation.undefined; ++run) {
    const vulkan::Job job = RandomJob(program, run);
    Evaluator evaluator(program, job);
    evaluation.runs.push_back({job, evaluator.Run()});
    evaluation.undefined = evaluator.undefined();
  }
  return evaluation;
}

}  // namespace spvdirect::fuzz
