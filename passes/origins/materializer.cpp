#include "passes/origins/materializer.h"

#include <cassert>
#include <utility>

#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"

namespace spvdirect {

using spv::Op;

Id Materializer::Value(const Origin* origin, Id type, Instruction* before) {
  assert(origin->complete);
  return Builder(editor_, before).Convert(Emit(origin, type, before), type);
}

Id Materializer::Pointer(const Origin* memory, Instruction* before, Id type) {
  assert(memory->is(Origin::kMemory) && memory->complete);
  const Id root = Emit(memory->operands[0], 0, before);
  return Builder(editor_, before).Pointer(Path(root, *memory, before), type);
}

// `type` is only a hint for constants and constructs. The caller converts the
// result.
Id Materializer::Emit(const Origin* origin, Id type, Instruction* before) {
  if (origin->constant) {
    if (const Id constant = Constant(*origin, type)) return constant;
  }
  if (!origin->closed() || origin->operands.empty()) {
    return EmitNew(*origin, type, before);
  }
  const std::pair<const Origin*, const Instruction*> key{
      origin, origin->is(Origin::kMerge) ? origin->inst : before};
  if (!emitted_.count(key)) {
    const Id id = EmitNew(*origin, type, before);
    emitted_[key] = id;
  }
  return emitted_[key];
}

Id Materializer::EmitNew(const Origin& origin, Id type, Instruction* before) {
  Declarations& declarations = editor_.declarations();
  switch (origin.kind) {
    case Origin::kValue:
      return editor_.Current(origin.id);
    case Origin::kSlot:
      assert(static_cast<size_t>(origin.number) < slots_.size());
      return slots_[origin.number];
    case Origin::kCounter:
      return declarations.Integer(type ? type : declarations.Unsigned(),
                                  counts_.at(&origin));
    case Origin::kExtract:
      return Extract(origin, before);
    case Origin::kMemory:
      return Load(origin, before);
    case Origin::kTable:
      return ReadTable(origin, before);
    case Origin::kMapped:
      return Unroll(origin, type ? type : origin.type, before);
    case Origin::kOperation:
      return Repeat(origin, before);
    case Origin::kAffine:
      return Scale(origin, before);
    case Origin::kClamp:
      return Clamp(origin, before);
    case Origin::kGuarded:
      return Emit(origin.operands[1], type, before);
    case Origin::kInRange:
      return SelectInRange(origin, before);
    case Origin::kMerge:
      return MergeIndices(origin);
    default:
      break;
  }
  assert(origin.is(Origin::kAggregate) && "an available origin is complete");
  if (type == 0) type = origin.type;
  std::vector<Id> parts;
  for (const Origin* part : origin.operands) {
    const Id part_type =
        module_.PartType(type, static_cast<int64_t>(parts.size()));
    parts.push_back(Value(part, part_type, before));
  }
  return Builder(editor_, before).Construct(type, parts);
}

Id Materializer::Constant(const Origin& origin, Id type) {
  Declarations& declarations = editor_.declarations();
  if (origin.is(Origin::kLiteral)) {
    return declarations.Integer(
        type ? type : declarations.Unsigned(IndexWidth(module_, origin)),
        origin.number);
  }
  if (type == 0) type = origin.type;
  if (origin.is(Origin::kNull)) return declarations.Null(type);
  if (origin.is(Origin::kValue)) {
    if (origin.type == type) return origin.id;
    return module_.type(type).is_integer()
               ? 0
               : declarations.ConstantAs(origin.id, type);
  }
  std::vector<Id> parts;
  for (const Origin* part : origin.operands) {
    parts.push_back(Constant(
        *part, module_.PartType(type, static_cast<int64_t>(parts.size()))));
    if (parts.back() == 0) return 0;
  }
  return declarations.Composite(type, parts);
}

AccessPath Materializer::Path(Id root, const Origin& origin,
                              Instruction* before) {
  AccessPath path{{root, {}}, {}, origin.read.non_uniform};
  for (size_t i = 1; i < origin.operands.size(); ++i) {
    path.indices.push_back(Emit(origin.operands[i], 0, before));
    const int64_t index =
        module_.Integer(path.indices.back()).value_or(kAnyIndex);
    path.pattern.push_back(index >= 0 && index <= INT32_MAX ? int32_t(index)
                                                            : kAnyIndex);
  }
  return path;
}

Id Materializer::Load(const Origin& memory, Instruction* before) {
  if (memory.read.early) before = memory.read.early;
  const AccessPath path =
      Path(Emit(memory.operands[0], 0, before), memory, before);
  const auto load = [&] {
    Builder builder(editor_, before);
    const Id loaded = builder.Load(builder.Pointer(path), memory.read.operands);
    if (path.non_uniform) SpreadNonUniform(editor_, loaded);
    return loaded;
  };
  if (!memory.read.early) return load();
  std::vector<Id> key = path.indices;
  key.push_back(path.root);
  Id& shared = early_loads_[{before, std::move(key)}];
  if (shared == 0) shared = load();
  Fired(Rewrite::kLoadAtCopy);
  return shared;
}

Id Materializer::ReadTable(const Origin& table, Instruction* before) {
  Fired(Rewrite::kReadTable);
  const Id constant = Constant(*table.operands[0], 0);
  const Id variable = editor_.declarations().Table(constant, table_name_);
  const AccessPath path = Path(variable, table, before);
  Builder builder(editor_, before);
  return builder.Load(builder.Pointer(path));
}

Id Materializer::Extract(const Origin& part, Instruction* before) {
  const AccessPath path = Path(Emit(part.operands[0], 0, before), part, before);
  Pattern known = KnownPrefix(path.pattern);
  // A computed component may turn out to be a constant past the vector's end.
  const Pattern outer(path.pattern.begin(), path.pattern.end() - 1);
  const Type& last =
      module_.type(TypeAt(module_, module_.TypeOf(path.root), outer));
  if (!last.surely_has(path.pattern.back())) known = outer;
  Builder builder(editor_, before);
  const Id value = builder.Extract(path.root, known);
  if (known.size() == path.pattern.size()) return value;
  return builder.Emit(Op::OpVectorExtractDynamic,
                      module_.PartType(module_.TypeOf(value), 0),
                      IdOperands({value, path.indices.back()}));
}

Id Materializer::Unroll(const Origin& mapped, Id type, Instruction* before) {
  assert(module_.type(type).length != 0 && "cannot unroll a specialized array");
  std::vector<Id> elements;
  for (uint32_t i = 0; i < module_.type(type).length; ++i) {
    counts_[mapped.operands[0]] = i;
    elements.push_back(
        Value(mapped.operands[1], module_.PartType(type, i), before));
  }
  return Builder(editor_, before).Construct(type, elements);
}

Id Materializer::Repeat(const Origin& operation, Instruction* before) {
  Fired(Rewrite::kRecompute);
  const Instruction* original = operation.inst;
  Operands operands = InOperands(original);
  size_t next = 0;
  for (uint32_t i : ValueOperands(module_, original)) {
    operands[i].words[0] = Value(operation.operands[next++],
                                 module_.TypeOf(In(original, i)), before);
  }
  const Id id = Builder(editor_, before)
                    .Emit(original->opcode(), original->type_id(), operands);
  editor_.CopyDecorationsToRepeat(original->result_id(), id);
  return id;
}

Id Materializer::Scale(const Origin& affine, Instruction* before) {
  Declarations& declarations = editor_.declarations();
  const Id type = declarations.Unsigned();
  Id index = Value(affine.operands[0], type, before);
  if (const auto known = module_.Integer(index)) {
    return declarations.Integer(type, *known * affine.number + affine.offset);
  }
  Builder builder(editor_, before);
  if (affine.number != 1) {
    index = builder.Emit(
        Op::OpIMul, type,
        IdOperands({index, declarations.Integer(type, affine.number)}));
  }
  if (affine.offset == 0) return index;
  return builder.Emit(
      Op::OpIAdd, type,
      IdOperands({index, declarations.Integer(type, affine.offset)}));
}

Id Materializer::Clamp(const Origin& clamp, Instruction* before) {
  Declarations& declarations = editor_.declarations();
  const Id type = declarations.Unsigned();
  // Truncation changes only an index that is out of range, and the result is
  // clamped anyway.
  const Id index = Value(clamp.operands[0], type, before);
  const Type& array = module_.type(clamp.id);
  if (const auto known = module_.Integer(index);
      known && array.surely_has(*known)) {
    return index;
  }
  Fired(Rewrite::kClampIndex);
  Builder builder(editor_, before);
  const Id length = array.length
                        ? declarations.Integer(type, array.length)
                        : builder.Convert(In(module_.Def(clamp.id), 1), type);
  const Id inside = builder.Emit(Op::OpULessThan, declarations.Bool(),
                                 IdOperands({index, length}));
  return builder.Emit(
      Op::OpSelect, type,
      IdOperands({inside, index, declarations.Integer(type, 0)}));
}

Id Materializer::SelectInRange(const Origin& in_range, Instruction* before) {
  Declarations& declarations = editor_.declarations();
  const Id uint = declarations.Unsigned();
  const Id type = in_range.type ? in_range.type : uint;
  Id index = Value(in_range.operands[0], uint, before);
  if (const auto known = module_.Integer(index)) {
    return Value(in_range.operands[ChosenOperand(in_range, *known)], type,
                 before);
  }
  Fired(Rewrite::kSelectInRange);
  const Id inside = Value(in_range.operands[1], type, before);
  const Id outside = Value(in_range.operands[2], type, before);
  Builder builder(editor_, before);
  if (in_range.number != 0) {
    index = builder.Emit(
        Op::OpISub, uint,
        IdOperands({index, declarations.Integer(uint, in_range.number)}));
  }
  const Id is_inside = builder.Emit(
      Op::OpULessThan, declarations.Bool(),
      IdOperands({index, declarations.Integer(uint, in_range.offset)}));
  return builder.Select(is_inside, inside, outside);
}

Id Materializer::MergeIndices(const Origin& merge) {
  Fired(Rewrite::kMergeIndices);
  Declarations& declarations = editor_.declarations();
  const Id type = declarations.Unsigned(IndexWidth(module_, merge));
  Instruction* site = merge.inst;
  if (site->opcode() == Op::OpSelect) {
    const std::vector<Id> operands{In(site, 0),
                                   Value(merge.operands[0], type, site),
                                   Value(merge.operands[1], type, site)};
    return Builder(editor_, site)
        .Emit(Op::OpSelect, type, IdOperands(operands));
  }
  assert(flow_ != nullptr && "a phi needs the control flow");
  const Block* join = flow_->BlockOf(site->result_id());
  assert(join->predecessors.size() == merge.operands.size());
  std::vector<Id> operands;
  for (size_t i = 0; i < merge.operands.size(); ++i) {
    BasicBlock* from = join->predecessors[i]->code;
    operands.push_back(Value(merge.operands[i], type, from->terminator()));
    operands.push_back(from->id());
  }
  for (const Block* from : join->dead_predecessors) {
    operands.insert(operands.end(),
                    {declarations.Undefined(type), from->code->id()});
  }
  return editor_
      .InsertAsIs(editor_.New(Op::OpPhi, type, IdOperands(operands)),
                  &*join->code->begin())
      ->result_id();
}

}  // namespace spvdirect
