#include "tools/fuzz/emit/expression_writer.h"

#include <algorithm>
#include <map>
#include <optional>

#include "tools/fuzz/emit/operation_writer.h"

namespace spvdirect::fuzz {

using spv::Op;

void ExpressionWriter::Assign(const Pointer& target, const Expr& source,
                              Style style) {
  if (!program_.IsPlace(source)) {
    return code_.Store(target, ComputeNear(source, target.form.layout), style);
  }
  // Real modules hold access chains that nothing uses.
  if (style.OneIn(30)) Locate(source);
  const Pointer from = Locate(source);
  constexpr auto kAddressed = spv::StorageClass::PhysicalStorageBuffer;
  if (from.form.layout == target.form.layout && from.storage != kAddressed &&
      target.storage != kAddressed && !source.type->Holds(Type::Kind::kBool) &&
      style.OneIn(3)) {
    return code_.Do(Op::OpCopyMemory, {target.id, from.id});
  }
  code_.Store(target, code_.Load(from), style);
}

// The opposite of a condition, in one instruction where it compares. No float
// is a NaN.
uint32_t ExpressionWriter::Negation(const Expr& condition, Style style) {
  static const std::map<Operator, Operator> kOpposites = {
      {Operator::kLess, Operator::kGreaterEqual},
      {Operator::kLessEqual, Operator::kGreater},
      {Operator::kGreater, Operator::kLessEqual},
      {Operator::kGreaterEqual, Operator::kLess},
      {Operator::kEqual, Operator::kNotEqual},
      {Operator::kNotEqual, Operator::kEqual}};
  if (condition.kind != Expr::Kind::kOperation ||
      !IsComparison(condition.op()) || style.OneIn(4)) {
    const uint32_t value = Compute(condition, Layout::kPacked);
    return code_.Emit(Op::OpLogicalNot, module_.BoolType(), {value});
  }
  Expr opposite = condition;
  opposite.value = Word(kOpposites.at(condition.op()));
  return Operate(opposite).id;
}

uint32_t ExpressionWriter::Index(const Expr& part) {
  Style style = part.style;
  const Expr& index = part.operands[1];
  if (index.kind == Expr::Kind::kLiteral) {
    return module_.Int(32, style.OneIn(5), index.value);
  }
  const uint32_t id = Compute(index, Layout::kPacked);
  switch (style.Choose(60)) {
    case 1:
      return code_.Emit(Op::OpUConvert, module_.IntType(16, false), {id});
    case 2:
      return code_.Emit(Op::OpSConvert, module_.IntType(64, true), {id});
    case 3:
    case 4:
    case 5:
    case 6:
      return code_.Emit(Op::OpBitcast, module_.IntType(32, true), {id});
    default:
      return id;
  }
}

Pointer ExpressionWriter::LocateEither(const Expr& select) {
  const uint32_t condition = Compute(select.operands[0], Layout::kPacked);
  Pointer pointer = Locate(select.operands[1]);
  const uint32_t type = code_.PointerType(pointer);
  const auto other = [&] { return Locate(select.operands[2]).id; };
  pointer.id =
      Style(select.style).OneIn(2)
          ? code_.Branch(
                condition, type, [&] { return pointer.id; }, other)
          : code_.Emit(Op::OpSelect, type, {condition, pointer.id, other()});
  return pointer;
}

// Values get an address by being spilled.
Pointer ExpressionWriter::Locate(const Expr& expr) {
  if (expr.kind == Expr::Kind::kSelect) return LocateEither(expr);
  if (expr.kind == Expr::Kind::kVariable) {
    const Binding& binding = bindings_[expr.value];
    Pointer pointer = binding.pointer;
    if (binding.holder != 0) {
      pointer.id =
          code_.Emit(Op::OpLoad, code_.PointerType(pointer), {binding.holder});
    }
    return pointer;
  }

  // The selections that go into one access chain, innermost first.
  Style style{expr.style.bits >> 12};
  std::vector<const Expr*> parts = {&expr};
  const Expr* base = expr.operands.data();
  for (; base->kind == Expr::Kind::kPart && !style.OneIn(8);
       base = base->operands.data()) {
    parts.push_back(base);
  }
  Pointer root = program_.IsPlace(*base)
                     ? Locate(*base)
                     : code_.Spill(Compute(*base), base->style);
  Words indices;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    indices.push_back(Index(**part));
  }
  root.non_uniform = expr.IsNonUniform();
  const Pointer pointer = code_.Chain(
      root, {expr.type, root.form.layout}, indices,
      style.OneIn(8) ? Op::OpInBoundsAccessChain : Op::OpAccessChain);
  if (expr.IsNonUniform()) {
    module_.Require(spv::Capability::ShaderNonUniform);
    module_.Require(
        program_.RootOf(expr)->storage == Storage::kUniform
            ? spv::Capability::UniformBufferArrayNonUniformIndexing
            : spv::Capability::StorageBufferArrayNonUniformIndexing);
  }
  return pointer;
}

// A constant comes in `layout`. Any other value keeps the layout that it has.
Value ExpressionWriter::ComputeNear(const Expr& expr, Layout layout) {
  if (expr.IsConstant()) {
    return {module_.Constant(expr, layout), {expr.type, layout}};
  }
  return Compute(expr);
}

uint32_t ExpressionWriter::Compute(const Expr& expr, Layout layout) {
  return code_.Convert(ComputeNear(expr, layout), layout, expr.style).id;
}

Value ExpressionWriter::Result(Op opcode, const Expr& expr,
                               const Words& operands) {
  return {code_.Emit(opcode, module_.TypeId({expr.type}), operands),
          {expr.type}};
}

Value ExpressionWriter::Operate(const Expr& expr) {
  Style style = expr.style;
  Words operands;
  for (const Expr& operand : expr.operands) {
    operands.push_back(operand.type->IsInteger() &&
                               OperationWriter::IgnoresSignedness(expr)
                           ? InEitherSignedness(operand, style)
                           : Compute(operand, Layout::kPacked));
  }
  return {OperationWriter(module_, code_).Write(expr, operands), {expr.type}};
}

// May leave out a cast that only changes the signedness, or give a constant the
// other one. The opcode decides what the bits mean, and a folder must heed
// that.
uint32_t ExpressionWriter::InEitherSignedness(const Expr& integer,
                                              Style& style) {
  const Type* type = integer.type;
  if (integer.kind == Expr::Kind::kLiteral && style.OneIn(6)) {
    return module_.Int(type->width, !type->IsSigned(), integer.value);
  }
  if (integer.Is(Operator::kConvert)) {
    const Expr& inner = integer.operands[0];
    if (inner.type->IsInteger() && inner.type->Width() == type->Width() &&
        style.OneIn(2)) {
      return Compute(inner, Layout::kPacked);
    }
  }
  return Compute(integer, Layout::kPacked);
}

Value ExpressionWriter::Shuffle(const Expr& expr) {
  Words operands;
  for (const Expr& operand : expr.operands) {
    operands.push_back(operand.type->IsVector()
                           ? Compute(operand, Layout::kPacked)
                           : operand.number());
  }
  if (!expr.operands[1].type->IsVector()) {
    const uint32_t type = module_.TypeId({expr.operands[0].type});
    const uint32_t unused = Style(expr.style).OneIn(3)
                                ? module_.Unique(Op::OpUndef, type, {})
                                : operands[0];
    operands.insert(operands.begin() + 1, unused);
  }
  return Result(Op::OpVectorShuffle, expr, operands);
}

Value ExpressionWriter::Compute(const Expr& expr) {
  const std::vector<Expr>& operands = expr.operands;
  if (program_.IsPlace(expr)) return code_.Load(Locate(expr));
  switch (expr.kind) {
    case Expr::Kind::kLiteral:
      return ComputeNear(expr, Layout::kPacked);
    case Expr::Kind::kSpecConstant:
      return {module_.SpecConstant(), {expr.type}};
    case Expr::Kind::kInvocation:
      return Result(Op::OpLoad, expr, {module_.InvocationVariable()});
    case Expr::Kind::kVariable:
      return {bindings_[expr.value].pointer.id,
              bindings_[expr.value].pointer.form};
    case Expr::Kind::kPart:
      return PartOfValue(expr);
    case Expr::Kind::kLength:
      return Result(Op::OpArrayLength, expr,
                    {Locate(operands[0]).id, operands[0].type->length - 1});
    case Expr::Kind::kOperation:
    case Expr::Kind::kSubgroup:
      return Operate(expr);
    case Expr::Kind::kShuffle:
      return Shuffle(expr);
    case Expr::Kind::kConstruct:
      return expr.IsConstant() ? ComputeNear(expr, Layout::kPacked)
                               : Construct(expr);
    case Expr::Kind::kReplace:
      return Replace(expr);
    case Expr::Kind::kSelect:
      return Select(expr);
    case Expr::Kind::kCall:
      return Call(expr);
    case Expr::Kind::kAtomicAdd:
      return Result(
          Op::OpAtomicIAdd, expr,
          {Locate(operands[0]).id, module_.Uint(Word(spv::Scope::Device)),
           module_.Uint(0), Compute(operands[1], Layout::kPacked)});
  }
  return {};
}

Value ExpressionWriter::PartOfValue(const Expr& expr) {
  const Expr& base = expr.operands[0];
  const Expr& index = expr.operands[1];
  if (index.kind == Expr::Kind::kLiteral && index.value < base.type->length &&
      base.type->form != Type::Form::kSpecialized) {
    return code_.Extract(Compute(base), index.value);
  }
  if (base.type->kind == Type::Kind::kVector) {
    return Result(
        Op::OpVectorExtractDynamic, expr,
        {Compute(base, Layout::kPacked), Compute(index, Layout::kPacked)});
  }
  return code_.Load(Locate(expr));
}

Value ExpressionWriter::Insert(const Value& whole, uint32_t part,
                               uint32_t object) {
  return {code_.Emit(Op::OpCompositeInsert, module_.TypeId(whole.form),
                     {object, whole.id, part}),
          whole.form};
}

Value ExpressionWriter::Replace(const Expr& expr) {
  const Value whole = Compute(expr.operands[0]);
  const uint32_t part = Compute(expr.operands[1], whole.form.layout);
  if (!program_.is_basic && expr.type->IsVector() &&
      Style(expr.style).OneIn(3)) {
    return Result(Op::OpVectorInsertDynamic, expr,
                  {whole.id, part, module_.Uint(expr.number())});
  }
  return Insert(whole, expr.number(), part);
}

Value ExpressionWriter::Construct(const Expr& expr) {
  Words parts;
  for (const Expr& operand : expr.operands) {
    parts.push_back(Compute(operand, Layout::kPacked));
  }
  Style style = expr.style;
  if (!style.OneIn(3) || parts.size() != expr.type->length) {
    return Result(Op::OpCompositeConstruct, expr, parts);
  }
  const Op start = style.OneIn(2) ? Op::OpUndef : Op::OpConstantNull;
  Value whole{module_.Unique(start, module_.TypeId({expr.type}), {}),
              {expr.type}};
  const uint32_t count = expr.type->length;
  const uint32_t first = style.OneIn(3) ? style.Choose(count) : 0;
  for (uint32_t i = first; i < first + count; ++i) {
    whole = Insert(whole, i % count, parts[i % count]);
  }
  return whole;
}

Value ExpressionWriter::Select(const Expr& expr) {
  const uint32_t condition = Compute(expr.operands[0], Layout::kPacked);
  const auto if_true = [&] {
    return Compute(expr.operands[1], Layout::kPacked);
  };
  const auto if_false = [&] {
    return Compute(expr.operands[2], Layout::kPacked);
  };
  // Both sides are then computed, so neither may have effects or indices.
  const bool is_plain = std::all_of(
      expr.operands.begin() + 1, expr.operands.end(), [](const Expr& side) {
        return side.kind == Expr::Kind::kVariable || side.IsConstant();
      });
  if (is_plain && (program_.minor_version >= 4 || expr.type->IsScalar())) {
    return Result(Op::OpSelect, expr, {condition, if_true(), if_false()});
  }
  return {
      code_.Branch(condition, module_.TypeId({expr.type}), if_true, if_false),
      {expr.type}};
}

Value ExpressionWriter::Call(const Expr& call) {
  const Function& callee = program_.functions[call.value];
  const size_t count = callee.parameters.size();
  Words arguments(count);
  std::vector<std::optional<Pointer>> copied_out(count);
  for (size_t i = 0; i < count; ++i) {
    const Variable& parameter = program_.variables[callee.parameters[i]];
    const Expr& argument = call.operands[i];
    if (parameter.kind == Variable::Kind::kValue) {
      arguments[i] = Compute(argument, parameter.layout);
    } else if (parameter.kind == Variable::Kind::kPointer) {
      arguments[i] = Locate(argument).id;
    } else {
      const Pointer temporary = code_.Local(FormOf(parameter));
      arguments[i] = temporary.id;
      if (parameter.kind == Variable::Kind::kIn) {
        Assign(temporary, argument, call.style);
      } else {
        copied_out[i] = Locate(argument);
      }
    }
  }
  const auto for_each_copied_out = [&](const auto& copy) {
    for (size_t i = 0; i < count; ++i) {
      if (!copied_out[i]) continue;
      const Variable& parameter = program_.variables[callee.parameters[i]];
      copy(parameter.kind, *copied_out[i],
           PointerOf(module_, parameter, arguments[i]));
    }
  };
  for_each_copied_out(
      [&](Variable::Kind kind, Pointer place, Pointer temporary) {
        if (kind == Variable::Kind::kInOut) {
          code_.Store(temporary, code_.Load(place), call.style);
        }
      });
  Words operands = {functions_[call.value]};
  Append(operands, arguments);
  const Form form{call.type, callee.result_layout};
  const uint32_t id =
      code_.Emit(Op::OpFunctionCall, module_.TypeId(form), operands);
  for_each_copied_out([&](Variable::Kind, Pointer place, Pointer temporary) {
    code_.Store(place, code_.Load(temporary), call.style);
  });
  return {id, form};
}

}  // namespace spvdirect::fuzz
