#include <algorithm>
#include <optional>

#include "passes/ir/universal_limits.h"
#include "passes/scalar/folding.h"

namespace spvdirect {
namespace {

using spv::Op;
using Path = std::vector<uint32_t>;

// How far a search follows a chain of inserts.
constexpr int kMaxSteps = 64;
constexpr uint32_t kUndefinedComponent = 0xFFFFFFFF;

Path LiteralsFrom(const Instruction* inst, uint32_t first) {
  Path path;
  for (uint32_t i = first; i < inst->NumInOperands(); ++i)
    path.push_back(In(inst, i));
  return path;
}

// Moves `part` to an operand of the construct `def`. A vector may be made of
// shorter ones.
bool StepIntoConstruct(const ModuleIndex& module, const Instruction* def,
                       ValuePart& part) {
  const Type& type = module.type(def->type_id());
  uint32_t& index = part.path[0];
  if (index >= type.length) return false;
  if (def->NumInOperands() == type.length) {
    part.whole = In(def, index);
    part.path.erase(part.path.begin());
    return true;
  }
  for (uint32_t i = 0; type.is_vector() && i < def->NumInOperands(); ++i) {
    const uint32_t length = std::max(module.TypeOfValue(In(def, i)).length, 1U);
    if (index < length) {
      part.whole = In(def, i);
      if (module.TypeOfValue(part.whole).depth == 0) part.path.clear();
      return true;
    }
    index -= length;
  }
  return false;
}

bool StepIntoInsert(const Instruction* def, ValuePart& part) {
  uint32_t shared = 0;
  const uint32_t inserted = def->NumInOperands() - 2;
  for (; shared < inserted && shared < part.path.size(); ++shared) {
    if (In(def, 2 + shared) != part.path[shared]) {
      part.whole = In(def, 1);
      return true;
    }
  }
  if (shared < inserted) return false;
  part.whole = In(def, 0);
  part.path.erase(part.path.begin(), part.path.begin() + shared);
  return true;
}

Id TypeOfPart(const ModuleIndex& module, Id whole, const Path& path) {
  Id type = module.TypeOf(whole);
  for (uint32_t index : path) type = module.PartType(type, index);
  return type;
}

bool Step(Editor& editor, ValuePart& part) {
  const ModuleIndex& module = editor.module();
  const Instruction* def = module.Def(part.whole);
  switch (def->opcode()) {
    case Op::OpCompositeConstruct:
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite:
      return StepIntoConstruct(module, def, part);
    case Op::OpCompositeInsert:
      return StepIntoInsert(def, part);
    case Op::OpCompositeExtract: {
      const Path outer = LiteralsFrom(def, 1);
      if (outer.size() + part.path.size() > kMaxIndices) return false;
      part.path.insert(part.path.begin(), outer.begin(), outer.end());
      part.whole = In(def, 0);
      return true;
    }
    case Op::OpVectorShuffle: {
      const uint32_t component = In(def, 2 + part.path[0]);
      const uint32_t first_length = module.TypeOfValue(In(def, 0)).length;
      if (component == kUndefinedComponent || first_length == 0) return false;
      const bool is_first = component < first_length;
      part = {In(def, is_first ? 0 : 1),
              {is_first ? component : component - first_length}};
      return true;
    }
    case Op::OpCopyObject:
    case Op::OpCopyLogical:
      if (TypeOfPart(module, In(def, 0), part.path) !=
          TypeOfPart(module, part.whole, part.path))
        return false;
      part.whole = In(def, 0);
      return true;
    case Op::OpConstantNull:
    case Op::OpUndef: {
      const Id type = TypeOfPart(module, part.whole, part.path);
      if (module.type(type).holds_storage_only ||
          module.type(type).is_pointer())
        return false;
      const NumberType number = NumberTypeOf(module, type);
      Declarations& declarations = editor.declarations();
      part = {def->opcode() == Op::OpUndef ? declarations.Undefined(type)
              : number.kind != NumberType::kOther && number.lanes == 1
                  ? DeclareConstant(editor, type, {0})
                  : declarations.Null(type),
              {}};
      return true;
    }
    default:
      return false;
  }
}

Id FoldExtract(Editor& editor, Instruction* inst) {
  const ValuePart part = FindPart(editor, {In(inst, 0), LiteralsFrom(inst, 1)});
  if (part.path.empty()) return part.whole;
  if (part.whole == In(inst, 0)) return 0;
  Operands operands{IdOperand(part.whole)};
  for (uint32_t index : part.path) operands.push_back(LiteralOperand(index));
  editor.SetOperands(inst, std::move(operands));
  return inst->result_id();
}

// Where `value` is taken from, or else itself.
ValuePart SourceOf(const ModuleIndex& module, Id value) {
  const Instruction* def = module.Def(value);
  return def->opcode() == Op::OpCompositeExtract
             ? ValuePart{In(def, 0), LiteralsFrom(def, 1)}
             : ValuePart{value, {}};
}

// Gives `inst`, a vector, the smallest form that has these components.
Id RebuildVector(Editor& editor, Instruction* inst,
                 const std::vector<ValuePart>& components) {
  const ModuleIndex& module = editor.module();
  std::vector<Id> vectors;
  Operands picks;
  bool is_identity = true;
  for (const ValuePart& component : components) {
    if (component.path.size() != 1 ||
        !module.TypeOfValue(component.whole).is_vector())
      return 0;
    if (std::count(vectors.begin(), vectors.end(), component.whole) == 0)
      vectors.push_back(component.whole);
    const uint32_t offset = component.whole == vectors[0]
                                ? 0
                                : module.TypeOfValue(vectors[0]).length;
    is_identity &= component.path[0] == picks.size() && offset == 0;
    picks.push_back(LiteralOperand(offset + component.path[0]));
  }
  if (is_identity && module.TypeOf(vectors[0]) == inst->type_id())
    return vectors[0];
  if (vectors.size() > 2) return 0;
  picks.insert(picks.begin(),
               {IdOperand(vectors.front()), IdOperand(vectors.back())});
  if (inst->opcode() == Op::OpVectorShuffle && In(inst, 0) == vectors.front() &&
      In(inst, 1) == vectors.back())
    return 0;
  editor.Morph(inst, Op::OpVectorShuffle, std::move(picks));
  return inst->result_id();
}

bool IsPlainConstant(const ModuleIndex& module, Id id) {
  const Op opcode = module.OpcodeOf(id);
  return opcode == Op::OpConstant || opcode == Op::OpConstantTrue ||
         opcode == Op::OpConstantFalse || opcode == Op::OpConstantComposite ||
         opcode == Op::OpConstantNull;
}

//   S(x.a, x.b)   =>   x
Id FoldReassembly(Editor& editor, Instruction* inst,
                  const std::vector<Id>& parts) {
  const ModuleIndex& module = editor.module();
  ValuePart whole{};
  for (uint32_t i = 0; i < parts.size(); ++i) {
    ValuePart source = SourceOf(module, parts[i]);
    if (source.path.empty() || source.path.back() != i) return 0;
    source.path.pop_back();
    if (i == 0) whole = source;
    if (source.whole != whole.whole || source.path != whole.path) return 0;
  }
  if (TypeOfPart(module, whole.whole, whole.path) != inst->type_id()) return 0;
  if (whole.path.empty()) return whole.whole;
  Operands operands{IdOperand(whole.whole)};
  for (uint32_t index : whole.path) operands.push_back(LiteralOperand(index));
  editor.Morph(inst, Op::OpCompositeExtract, std::move(operands));
  return inst->result_id();
}

// `inst` is a construct, a shuffle or an insert. Looks at all of its parts at
// once.
Id FoldByParts(Editor& editor, Instruction* inst) {
  const ModuleIndex& module = editor.module();
  const Type& type = module.type(inst->type_id());
  const bool is_construct = inst->opcode() == Op::OpCompositeConstruct;
  if (type.length == 0 || (!is_construct && type.length > kMaxSteps / 4))
    return 0;
  std::vector<ValuePart> parts;
  std::vector<Id> values;
  for (uint32_t i = 0; i < type.length; ++i) {
    parts.push_back(FindPart(editor, {inst->result_id(), {i}}));
    if (parts.back().whole == inst->result_id()) return 0;
    if (parts.back().path.empty()) values.push_back(parts.back().whole);
  }
  const auto all = [&](auto holds) {
    return values.size() == parts.size() &&
           std::all_of(values.begin(), values.end(), holds);
  };
  if (all([&](Id id) { return IsPlainConstant(module, id); }))
    return editor.declarations().Composite(inst->type_id(), values);
  if (all([&](Id id) { return module.IsUndefined(id); }) &&
      !type.holds_resource)
    return editor.declarations().Undefined(inst->type_id());
  if (values.size() == parts.size()) {
    if (const Id folded = FoldReassembly(editor, inst, values)) return folded;
  }
  if (type.is_vector()) {
    for (ValuePart& part : parts) {
      if (part.path.empty()) part = SourceOf(module, part.whole);
    }
    if (const Id folded = RebuildVector(editor, inst, parts)) return folded;
  }
  if (is_construct || values.size() != parts.size()) return 0;
  editor.Morph(inst, Op::OpCompositeConstruct, IdOperands(values));
  return inst->result_id();
}

Id FoldInsert(Editor& editor, Instruction* inst) {
  const ModuleIndex& module = editor.module();
  const ValuePart inserted = SourceOf(module, In(inst, 0));
  if (inserted.path.empty() && !module.IsUndefined(inserted.whole))
    return FoldByParts(editor, inst);
  const ValuePart old = FindPart(editor, {In(inst, 1), LiteralsFrom(inst, 2)});
  const bool changes_nothing =
      module.IsUndefined(inserted.whole) ||
      (old.whole == inserted.whole && old.path == inserted.path);
  return changes_nothing ? In(inst, 1) : FoldByParts(editor, inst);
}

Id FoldConstantIndex(Editor& editor, Instruction* inst) {
  const ModuleIndex& module = editor.module();
  const int64_t index =
      module.Integer(In(inst, inst->NumInOperands() - 1)).value_or(-1);
  if (index < 0 || index >= module.TypeOfValue(In(inst, 0)).length) return 0;
  const auto literal = LiteralOperand(static_cast<uint32_t>(index));
  if (inst->opcode() == Op::OpVectorExtractDynamic) {
    editor.Morph(inst, Op::OpCompositeExtract,
                 {IdOperand(In(inst, 0)), literal});
  } else {
    editor.Morph(inst, Op::OpCompositeInsert,
                 {IdOperand(In(inst, 1)), IdOperand(In(inst, 0)), literal});
  }
  return inst->result_id();
}

Id FoldCopyLogical(Editor& editor, Instruction* inst) {
  const ModuleIndex& module = editor.module();
  const Instruction* inner = module.Def(In(inst, 0));
  if (inner->opcode() == Op::OpCopyLogical &&
      module.TypeOf(In(inner, 0)) == inst->type_id())
    return In(inner, 0);
  if (!IsPlainConstant(module, inner->result_id()) ||
      module.type(inst->type_id()).depth > kMaxTypeDepth)
    return 0;
  return editor.declarations().ConstantAs(inner->result_id(), inst->type_id());
}

}  // namespace

ValuePart FindPart(Editor& editor, ValuePart part) {
  for (int step = 0; step < kMaxSteps && !part.path.empty(); ++step) {
    if (!Step(editor, part)) break;
  }
  return part;
}

Id FoldComposites(Editor& editor, Instruction* inst) {
  if (editor.module().type(inst->type_id()).holds_storage_only) return 0;
  switch (inst->opcode()) {
    case Op::OpCompositeExtract:
      return FoldExtract(editor, inst);
    case Op::OpCompositeInsert:
      return FoldInsert(editor, inst);
    case Op::OpCompositeConstruct:
    case Op::OpVectorShuffle:
      return FoldByParts(editor, inst);
    case Op::OpVectorExtractDynamic:
    case Op::OpVectorInsertDynamic:
      return FoldConstantIndex(editor, inst);
    case Op::OpCopyLogical:
      return FoldCopyLogical(editor, inst);
    default:
      return 0;
  }
}

}  // namespace spvdirect
