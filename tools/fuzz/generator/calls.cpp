// Chooses calls. A function is written when its first call needs it, so its
// parameters fit what is at hand.

#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {
namespace {

using Kind = Variable::Kind;

constexpr uint32_t kMaxCallDepth = 3;
constexpr size_t kMaxFunctions = 5;
constexpr uint32_t kMaxHelpers = 3;  // On top of those.

}  // namespace

// Whoever calls this must then list the key as a parameter or a local.
void Builder::BeginFunction(Block& body) {
  scope_.objects = globals_;
  scope_.numbers = global_numbers_;
  scope_.sum = DeclareLocal(uint_);
  scope_.key = Declare({Kind::kIn, uint_});
  body.push_back(Assign(scope_.sum, Literal(random_.Below(100))));
  ++budget_;
}

// Mixes the sum into the result that the host sees.
void Builder::Publish(Block& block) {
  block.push_back(
      Assign(sink_, Binary(Operator::kAdd, scope_.sum,
                           Binary(Operator::kMultiply, sink_, Literal(33)))));
  ++budget_;
}

bool Builder::IsWritable(const Expr& expr) const {
  const Variable* root = program_.RootOf(expr);
  if (root == nullptr || !root->writable) return false;
  return !scope_.is_exchanging || root->storage == Storage::kFunction ||
         root->storage == Storage::kPrivate;
}

// The layout in a pointer's type, where that makes a difference to the type.
Layout Builder::LayoutOf(const Expr& expr) const {
  return expr.type->IsAggregate() || expr.type == bool_
             ? program_.RootOf(expr)->layout
             : Layout::kPacked;
}

Storage Builder::ParameterStorage(const Expr& place) const {
  const Storage storage = program_.RootOf(place)->storage;
  return program_.mismatches_storage && (storage == Storage::kPrivate ||
                                         storage == Storage::kWorkgroup)
             ? Storage::kFunction
             : storage;
}

bool Builder::MayPassPointer(const Expr& place) const {
  if (!IsSpirv() || !program_.IsPlace(place)) return false;
  if (passes_pointers_) return true;
  // What Vulkan allows.
  const Storage storage = program_.RootOf(place)->storage;
  if (storage == Storage::kAddressed) return true;
  if (storage == Storage::kFunction || storage == Storage::kPrivate) {
    return place.kind == Expr::Kind::kVariable;
  }
  return program_.has_variable_pointers && !place.IsNonUniform() &&
         (storage == Storage::kBuffer || storage == Storage::kWorkgroup);
}

void Builder::AddCall(Block& block, const std::optional<Expr>& argument) {
  const Type* result = random_.Percent(55) ? uint_ : nullptr;
  if (random_.Percent(30)) {
    result = argument && argument->type->form == Type::Form::kPlain
                 ? argument->type
                 : random_.Pick(aggregates_);
  }
  std::optional<Expr> call;
  if (!argument && !program_.functions.empty() && random_.Percent(50)) {
    call = CallAgain(random_.Below(program_.functions.size()));
  }
  if (!call) call = Call(result, argument);
  if (!call) {
    if (argument) AddDigest(block, *argument);
    return;
  }

  if (call->type == nullptr) {
    block.push_back(Statement(Stmt::Kind::kEvaluate, {*call}));
  } else if (!call->type->IsAggregate() || random_.Percent(20)) {
    AddToSum(block, AsUint(Leaf(*call)));
  } else {
    const auto old =
        random_.Percent(45) ? FindWritable(call->type) : std::nullopt;
    const Expr target = old ? old->expr : DeclareLocal(call->type);
    block.push_back(Assign(target, *call));
    Remember(target);
    if (random_.Percent(25)) AddDisturbance(block);
    AddUse(block, target);
  }

  const std::vector<uint32_t> parameters =
      program_.functions[call->value].parameters;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Variable& parameter = program_.variables[parameters[i]];
    if (parameter.kind == Kind::kIn || !parameter.writable) continue;
    Remember(call->operands[i]);
    if (random_.Percent(70)) AddDigest(block, call->operands[i]);
  }
  // Another call of the same function, likely with another shape.
  if (budget_ > -5 && random_.Percent(35)) {
    if (const auto again = CallAgain(call->value)) {
      if (again->type == nullptr) {
        block.push_back(Statement(Stmt::Kind::kEvaluate, {*again}));
      } else {
        AddToSum(block, AsUint(Leaf(*again)));
      }
    }
  }
}

std::optional<Expr> Builder::ArgumentFor(const Variable& parameter) {
  std::optional<Object> object;
  switch (parameter.kind) {
    case Kind::kOut:
    case Kind::kInOut:
      object = FindWritable(parameter.type);
      break;
    case Kind::kPointer:
      object = Find(parameter.type, [&](const Object& candidate) {
        return MayPassPointer(candidate.expr) &&
               (candidate.writable || !parameter.writable) &&
               ParameterStorage(candidate.expr) == parameter.storage &&
               LayoutOf(candidate.expr) == parameter.layout;
      });
      break;
    default:
      if (parameter.type == uint_) return Key();
      if (parameter.type->form != Type::Form::kSpecialized) {
        return Value(parameter.type,
                     budget_ > 0 && random_.Percent(30) ? 1 : 0);
      }
      object = Find(parameter.type);
  }
  if (!object) return std::nullopt;
  return object->expr;
}

std::optional<Expr> Builder::CallAgain(uint32_t callee) {
  // Copies, since an argument may declare more functions and variables.
  const std::vector<uint32_t> parameters =
      program_.functions[callee].parameters;
  const auto& result = program_.functions[callee].result;
  Expr call = Node(Expr::Kind::kCall, result ? result->type : nullptr, callee);
  --budget_;
  for (const uint32_t number : parameters) {
    const Variable parameter = program_.variables[number];
    auto argument = ArgumentFor(parameter);
    if (!argument) return std::nullopt;
    call.operands.push_back(std::move(*argument));
  }
  return call;
}

Variable Builder::ParameterFor(const Expr& argument) {
  const Type* type = argument.type;
  const bool is_place = program_.IsPlace(argument);
  const bool writable = IsWritable(argument);
  const uint32_t by_pointer =
      MayPassPointer(argument) ? (uses_pointers_ ? 110 : 25) : 0;
  Variable parameter{Kind::kPointer, type, Storage::kFunction,
                     LocalLayout(type)};
  if (IsWhole(type)) {
    parameter.kind =
        random_.Weighted<Kind>({{IsSpirv() ? 15 : 45, Kind::kIn},
                                {IsSpirv() ? 50 : 15, Kind::kValue},
                                {writable ? 25 : 0, Kind::kInOut},
                                {writable ? 18 : 0, Kind::kOut},
                                {by_pointer, Kind::kPointer}});
  }
  if (parameter.kind == Kind::kPointer) {
    parameter.storage = ParameterStorage(argument);
    parameter.layout = LayoutOf(argument);
    parameter.writable = writable && random_.Percent(70);
  } else if (parameter.kind == Kind::kValue) {
    parameter.writable = false;
    if (IsSpirv() && is_place && !type->Holds(bool_) && random_.Percent(30)) {
      parameter.layout = LayoutOf(argument);
    }
  }
  return parameter;
}

// A call that returns `result`, which may be null, and takes `argument`.
std::optional<Expr> Builder::Call(const Type* result,
                                  const std::optional<Expr>& argument) {
  if (budget_ < -5) return std::nullopt;
  if (!argument && !program_.functions.empty() && random_.Percent(50)) {
    const uint32_t callee = random_.Below(program_.functions.size());
    const auto& returned = program_.functions[callee].result;
    if (result == (returned ? returned->type : nullptr)) {
      return CallAgain(callee);
    }
  }
  if (scope_.call_depth >= kMaxCallDepth ||
      program_.functions.size() + scope_.call_depth >=
          kMaxFunctions + helpers_) {
    return std::nullopt;
  }

  std::vector<Expr> arguments;
  if (argument) arguments.push_back(*argument);
  for (const uint32_t count = random_.Pick<uint32_t>({0, 1, 1, 1, 2, 2, 3});
       arguments.size() < count;) {
    const Object any = PickObject();
    const auto object = FindAggregate(random_.Percent(35));
    if (uses_pointers_ && MayPassPointer(any.expr) &&
        any.expr.type->form != Type::Form::kDescriptors &&
        random_.Percent(25)) {
      arguments.push_back(random_.Percent(50) ? any.expr : Leaf(any.expr));
    } else if (!object) {
      break;
    } else if (random_.Percent(15) && IsAssignable(object->expr.type)) {
      --budget_;
      arguments.push_back(Value(object->expr.type, 1));
    } else {
      arguments.push_back(object->expr);
    }
    Remember(arguments.back());
  }

  if (!arguments.empty() && random_.Percent(15)) {
    arguments.push_back(arguments[0]);
  }
  if (!IsBasic() && random_.Percent(35)) {
    arguments.push_back(!scope_.numbers.empty() && random_.Percent(60)
                            ? random_.Pick(scope_.numbers).expr
                            : EdgeConstant(PickNumberType()));
  }

  Scope callee;
  callee.result_type = result;
  callee.call_depth = scope_.call_depth + 1;
  callee.is_uniform = IsSolo() || (scope_.is_uniform && result == nullptr);
  callee.is_exchanging = scope_.is_exchanging;
  for (const Expr& expr : arguments) {
    callee.function.parameters.push_back(Declare(ParameterFor(expr)).value);
    for (const Object& global : globals_) {
      if (program_.IsPlace(expr) && global.writable &&
          program_.RootOf(global.expr) == program_.RootOf(expr)) {
        callee.passed.push_back(global);
      }
    }
  }
  arguments.push_back(Key());

  std::swap(scope_, callee);
  WriteCallee();
  std::swap(scope_, callee);
  program_.functions.push_back(std::move(callee.function));
  return Node(Expr::Kind::kCall, result,
              static_cast<uint32_t>(program_.functions.size() - 1),
              std::move(arguments));
}

// Copies one parameter and writes another, which may be the same variable.
void Builder::AddSnapshot(Block& block, const Expr& source, const Expr& other) {
  if (!IsAssignable(source.type) || !IsWritable(other)) return;
  const Expr copy = DeclareLocal(source.type);
  block.push_back(Assign(copy, source));
  AddLeafWrite(block, other);
  AddDigest(block, copy);
}

void Builder::WriteCallee() {
  const std::vector<uint32_t> parameters = scope_.function.parameters;
  const Type* result = scope_.result_type;
  Block body;
  BeginFunction(body);
  scope_.function.parameters.push_back(scope_.key.value);
  if (random_.Percent(IsSpirv() ? 70 : 20)) {
    program_.variables[scope_.key.value].kind = Kind::kValue;
    program_.variables[scope_.key.value].writable = false;
  }

  const auto is_out = [&](uint32_t parameter) {
    return program_.variables[parameter].kind == Kind::kOut;
  };
  for (const uint32_t parameter : parameters) {
    if (!is_out(parameter)) Remember(Read(parameter));
  }
  for (const uint32_t parameter : parameters) {
    if (!is_out(parameter)) continue;
    AddFill(body, Read(parameter));
    Remember(Read(parameter));
  }

  for (const uint32_t parameter : parameters) {
    const Expr number = Read(parameter);
    if (!IsBasic() && (number.type->IsScalar() || number.type->IsVector())) {
      scope_.numbers.push_back({number, IsWritable(number)});
    }
  }
  for (const Object& global : scope_.passed) {
    if (random_.Percent(50)) Remember(global.expr);
  }

  // A getter, or a helper that converts or decodes, does nothing but return.
  const bool only_returns = result && result != uint_ && random_.Percent(55);
  if (!only_returns) {
    if (parameters.size() > 1 && random_.Percent(50)) {
      AddSnapshot(body, Read(parameters[0]), Read(parameters.back()));
    }
    if (random_.Percent(35)) AddDisturbance(body);
    if (random_.Percent(12)) AddJump(body);
    AddStatements(body, random_.Below(2));
    for (const uint32_t parameter : parameters) {
      const Variable& variable = program_.variables[parameter];
      if (variable.kind != Kind::kIn && variable.writable) {
        Remember(Read(parameter));
        Remember(Read(parameter));
        if (!is_out(parameter) && random_.Percent(75)) AddDisturbance(body);
      }
    }
    for (const uint32_t parameter : parameters) {
      if (!is_out(parameter)) AddUse(body, Read(parameter));
    }
  }

  if (result == uint_) {
    scope_.function.result = scope_.sum;
  } else if (result && result->IsAggregate() && random_.Percent(55)) {
    const Expr local = DeclareLocal(result);
    if (result->IsArray() && random_.Percent(50)) {
      AddLoopFill(body, local, true);
    } else {
      AddFill(body, local);
    }
    if (random_.Percent(15)) AddDisturbance(body);
    scope_.function.result = local;
  } else if (result) {
    scope_.function.result = Value(result, 1);
  }
  if (result != uint_ && !only_returns) Publish(body);
  if (result) scope_.function.result_layout = LocalLayout(result);
  scope_.function.body = std::move(body);
}

// Calls a new function of one number. `fill` writes its body, and it returns a
// number of the same type.
std::optional<Expr> Builder::CallHelper(const Expr& argument,
                                        const FillWith& fill) {
  if (helpers_ == kMaxHelpers || scope_.call_depth >= kMaxCallDepth) {
    return std::nullopt;
  }
  ++helpers_;
  const Type* type = argument.type;
  const Expr key = Key();
  Scope callee;
  callee.result_type = type;
  callee.call_depth = scope_.call_depth + 1;
  callee.is_uniform = IsSolo();
  callee.is_exchanging = scope_.is_exchanging;

  std::swap(scope_, callee);
  Block body;
  BeginFunction(body);
  const Expr parameter =
      random_.Percent(50) ? DeclareValue(type) : Declare({Kind::kIn, type});
  scope_.function.parameters = {parameter.number(), scope_.key.number()};
  scope_.numbers.push_back({parameter});
  fill(body, parameter);
  // The last return is the function's result, and no statement.
  AddReturn(body);
  scope_.function.result = body.back().operands[0];
  body.pop_back();
  scope_.function.body = std::move(body);
  std::swap(scope_, callee);

  program_.functions.push_back(std::move(callee.function));
  return Node(Expr::Kind::kCall, type, program_.functions.size() - 1,
              {argument, key});
}

// Passes `value` through a function that returns it unchanged. The host can
// tell how often that is called.
Expr Builder::Relay(Expr value) {
  const auto known = relays_.find(value.type);
  if (known != relays_.end()) {
    return Node(Expr::Kind::kCall, known->first, known->second, {value, Key()});
  }
  const auto call = CallHelper(value, [&](Block& body, const Expr& parameter) {
    scope_.relayed = parameter;
    const uint32_t choice = random_.Below(100);
    if (choice < 35) AddJump(body);
    if (choice >= 85) AddNestedReturn(body, 1);
    if (choice < 50) AddToSum(body, Key());
  });
  if (!call) return value;
  relays_[value.type] = call->number();
  return *call;
}

}  // namespace spvdirect::fuzz
