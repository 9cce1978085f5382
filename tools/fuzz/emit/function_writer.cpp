#include "tools/fuzz/emit/function_writer.h"

namespace spvdirect::fuzz {

using spv::Op;

namespace {

// The operands of a load or a store, with the alignment that an address needs.
Words WithAlignment(Words operands, const Pointer& pointer) {
  if (pointer.storage == spv::StorageClass::PhysicalStorageBuffer) {
    const Form form = pointer.form;
    const uint32_t words =
        form.type->IsAggregate() ? AlignmentOf(form.type, form.layout) : 1;
    Append(operands, {Word(spv::MemoryAccessMask::Aligned), words * 4});
  }
  return operands;
}

}  // namespace

FunctionWriter::FunctionWriter(const Program& program, ModuleWriter& module,
                               Converters& converters)
    : program_(program),
      module_(module),
      converters_(converters),
      id_(module.NewId()),
      entry_(module.NewId()),
      block_(entry_) {}

uint32_t FunctionWriter::Parameter(uint32_t type) {
  const uint32_t id = module_.NewId();
  parameter_types_.push_back(type);
  Append(parameters_, {Op::OpFunctionParameter, type, id, {}});
  return id;
}

uint32_t FunctionWriter::Local(uint32_t type, uint32_t initializer) {
  constexpr auto kClass = spv::StorageClass::Function;
  vulkan::Instruction variable{Op::OpVariable,
                               module_.PointerType(kClass, type),
                               module_.NewId(),
                               {Word(kClass)}};
  if (initializer != 0) variable.operands.push_back(initializer);
  Append(locals_, variable);
  return variable.result;
}

uint32_t FunctionWriter::Finish(uint32_t result_type) {
  Words signature = {result_type};
  Append(signature, parameter_types_);
  Words words;
  Append(words, {Op::OpFunction,
                 result_type,
                 id_,
                 {0, module_.Unique(Op::OpTypeFunction, 0, signature)}});
  Append(words, parameters_);
  Append(words, {Op::OpLabel, 0, entry_, {}});
  Append(words, locals_);
  Append(words, code_);
  Append(words, {Op::OpFunctionEnd, 0, 0, {}});
  module_.AddFunction(words);
  return id_;
}

void FunctionWriter::SetDebugScope(Words operands) {
  debug_scope_ = std::move(operands);
  needs_debug_scope_ = true;
}

void FunctionWriter::Write(const vulkan::Instruction& instruction) {
  if (needs_debug_scope_ && instruction.opcode != Op::OpPhi) {
    Append(code_,
           {Op::OpExtInst, module_.VoidType(), module_.NewId(), debug_scope_});
    needs_debug_scope_ = false;
  }
  Append(code_, instruction);
}

uint32_t FunctionWriter::Emit(Op opcode, uint32_t type, const Words& operands) {
  const uint32_t id = module_.NewId();
  Write({opcode, type, id, operands});
  return id;
}

void FunctionWriter::Do(Op opcode, const Words& operands) {
  Write({opcode, 0, 0, operands});
}

void FunctionWriter::Exit(Op opcode, const Words& operands) {
  if (is_open_) Do(opcode, operands);
  is_open_ = false;
}

void FunctionWriter::Label(uint32_t id) {
  Exit(Op::OpBranch, {id});
  Append(code_, {Op::OpLabel, 0, id, {}});
  block_ = id;
  is_open_ = true;
  needs_debug_scope_ = !debug_scope_.empty();
}

uint32_t FunctionWriter::Branch(uint32_t condition, uint32_t type,
                                const std::function<uint32_t()>& if_true,
                                const std::function<uint32_t()>& if_false) {
  const uint32_t merge = module_.NewId();
  const uint32_t first = module_.NewId();
  const uint32_t second = if_false ? module_.NewId() : merge;
  Do(Op::OpSelectionMerge, {merge, 0});
  Exit(Op::OpBranchConditional, {condition, first, second});
  Words incoming;
  const auto arm = [&](uint32_t label, const std::function<uint32_t()>& body) {
    Label(label);
    incoming.push_back(body());
    incoming.push_back(block_);
    Exit(Op::OpBranch, {merge});
  };
  arm(first, if_true);
  if (if_false) arm(second, if_false);
  Label(merge);
  return type != 0 ? Emit(Op::OpPhi, type, incoming) : 0;
}

void FunctionWriter::Repeat(const Loop& loop) {
  const uint32_t before = block_;
  const uint32_t header = module_.NewId();
  const LoopLabels labels{module_.NewId(), module_.NewId()};
  Label(header);
  uint32_t counter = 0;
  if (loop.start != 0) {
    counter = Emit(Op::OpPhi, loop.counter_type, {loop.start, before, 0, 0});
  }
  const size_t phi_end = code_.size();
  const uint32_t stays =
      loop.test == LoopTest::kInHeader ? loop.condition(counter) : 0;
  const uint32_t first = module_.NewId();
  Do(Op::OpLoopMerge, {labels.merge, labels.next, 0});
  if (stays != 0) Exit(Op::OpBranchConditional, {stays, first, labels.merge});
  Label(first);

  if (loop.test == LoopTest::kOwnBlock) {
    const uint32_t body = module_.NewId();
    Exit(Op::OpBranchConditional,
         {loop.condition(counter), body, labels.merge});
    Label(body);
  } else if (loop.test == LoopTest::kBreakInBody) {
    const auto leave = [&] {
      Exit(Op::OpBranch, {labels.merge});
      return 0U;
    };
    Branch(loop.condition(counter), 0, leave, {});
  }
  loop.body(counter, labels);

  Label(labels.next);
  const uint32_t next = loop.next(counter);
  if (loop.test == LoopTest::kAtEnd) {
    Exit(Op::OpBranchConditional, {loop.condition(next), header, labels.merge});
  }
  Exit(Op::OpBranch, {header});
  if (loop.start != 0) {
    code_[phi_end - 2] = next;
    code_[phi_end - 1] = block_;
  }
  Label(labels.merge);
}

void FunctionWriter::Switch(uint32_t selector, const std::vector<Case>& cases) {
  const uint32_t merge = module_.NewId();
  Words operands = {selector, merge};
  Words labels;
  for (const Case& arm : cases) {
    labels.push_back(module_.NewId());
    if (arm.literals.empty()) operands[1] = labels.back();
    for (const Words& literal : arm.literals) {
      Append(operands, literal);
      operands.push_back(labels.back());
    }
  }
  Do(Op::OpSelectionMerge, {merge, 0});
  Exit(Op::OpSwitch, operands);
  for (size_t i = 0; i < cases.size(); ++i) {
    Label(labels[i]);
    cases[i].body(merge);
  }
  Label(merge);
}

uint32_t FunctionWriter::PointerType(const Pointer& pointer) {
  return module_.PointerType(pointer.storage, module_.TypeId(pointer.form));
}

Pointer FunctionWriter::Chain(Pointer base, Form form, const Words& indices,
                              Op opcode) {
  Words operands = {base.id};
  Append(operands, indices);
  base.form = form;
  base.id = Emit(opcode, PointerType(base), operands);
  if (base.non_uniform) module_.Decorate(base.id, spv::Decoration::NonUniform);
  return base;
}

Value FunctionWriter::Load(const Pointer& pointer) {
  const Value value{Emit(Op::OpLoad, module_.TypeId(pointer.form),
                         WithAlignment({pointer.id}, pointer)),
                    pointer.form};
  // In a buffer any word but 0 is true. Converting makes a copy of it store 1.
  return value.form.type->Holds(Type::Kind::kBool)
             ? Convert(value, Layout::kPacked, {})
             : value;
}

void FunctionWriter::Store(const Pointer& pointer, const Value& value,
                           Style style) {
  const Form form = pointer.form;
  if (form.type->IsAggregate() && form.layout != value.form.layout &&
      style.OneIn(2)) {
    for (uint32_t i = 0; i < form.type->length; ++i) {
      const Value part = Extract(value, i);
      Store(Chain(pointer, form.Part(i), {module_.Uint(i)}), part, style);
    }
    return;
  }
  Do(Op::OpStore,
     WithAlignment({pointer.id, Convert(value, form.layout, style).id},
                   pointer));
}

Value FunctionWriter::Extract(const Value& composite, uint32_t part) {
  const Form form = composite.form.Part(part);
  return {
      Emit(Op::OpCompositeExtract, module_.TypeId(form), {composite.id, part}),
      form};
}

Pointer FunctionWriter::Spill(Value value, Style style) {
  if (program_.minor_version >= 5 ||
      value.form.type->form == Type::Form::kBlock) {
    value = Convert(value, Layout::kPacked, style);
  }
  const Pointer local = Local(value.form);
  Store(local, value, style);
  return local;
}

Value FunctionWriter::Convert(const Value& value, Layout layout, Style style) {
  const Type* type = value.form.type;
  const Form form{type, layout};
  const uint32_t target = module_.TypeId(form);
  if (target == module_.TypeId(value.form)) return {value.id, form};
  if (type->IsScalar()) {
    const uint32_t zero = module_.Uint(0);
    return {layout == Layout::kPacked
                ? Emit(Op::OpINotEqual, target, {value.id, zero})
                : Emit(Op::OpSelect, target, {value.id, module_.Uint(1), zero}),
            form};
  }
  const bool holds_bool = type->Holds(Type::Kind::kBool);
  if (program_.minor_version >= 4 && !holds_bool && !style.OneIn(4)) {
    return {Emit(Op::OpCopyLogical, target, {value.id}), form};
  }
  if (program_.minor_version < 5 && type->IsArray() && style.OneIn(2)) {
    return {Emit(Op::OpFunctionCall, target,
                 {Converter(value.form, form, style), value.id}),
            form};
  }
  Words parts;
  for (uint32_t i = 0; i < type->length; ++i) {
    parts.push_back(Convert(Extract(value, i), layout, style).id);
  }
  return {Emit(Op::OpCompositeConstruct, target, parts), form};
}

// Tint's helper: it stores its argument and copies it in a loop.
uint32_t FunctionWriter::Converter(Form from, Form to, Style style) {
  const uint32_t source_type = module_.TypeId(from);
  const uint32_t result_type = module_.TypeId(to);
  uint32_t& id = converters_[{source_type, result_type}];
  if (id != 0) return id;

  FunctionWriter helper(program_, module_, converters_);
  const Pointer source =
      helper.Spill({helper.Parameter(source_type), from}, {});
  const Pointer result{
      helper.Local(result_type,
                   module_.Unique(Op::OpConstantNull, result_type, {})),
      to};
  Loop loop{LoopTest::kBreakInBody, module_.Uint(0), module_.UintType()};
  loop.condition = [&](uint32_t i) {
    const uint32_t length = module_.Uint(to.type->length);
    return helper.Emit(Op::OpUGreaterThanEqual, module_.BoolType(),
                       {i, length});
  };
  loop.body = [&](uint32_t i, LoopLabels) {
    const Value element = helper.Load(helper.Chain(source, from.Part(0), {i}));
    helper.Store(helper.Chain(result, to.Part(0), {i}), element, style);
  };
  loop.next = [&](uint32_t i) {
    const uint32_t one = module_.Uint(1);
    return helper.Emit(Op::OpIAdd, module_.UintType(), {i, one});
  };
  helper.Repeat(loop);
  helper.Exit(Op::OpReturnValue,
              {helper.Emit(Op::OpLoad, result_type, {result.id})});
  id = helper.Finish(result_type);
  module_.Name(id, "convert");
  return id;
}

}  // namespace spvdirect::fuzz
