#include "passes/resources/encoding.h"

#include <algorithm>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/cloner.h"
#include "passes/ir/debug_info.h"

namespace spvdirect {
namespace {

using spv::Op;

// The shapes that the base of `path` may have.
std::set<Place> ShapesOfBase(const ModuleIndex& module,
                             const ResourceFlow& flow,
                             const ResourcePath& path) {
  if (module.OpcodeOf(path.base) == Op::OpVariable) return {{path.base, {}}};
  std::set<Place> shapes;
  for (const Place& target : flow.TargetsOf(path.base).places)
    shapes.insert(ShapeOfTarget(module, target));
  return shapes;
}

Place ExtendShape(const ModuleIndex& module, const Place& shape,
                  const ResourcePath& path) {
  return ShapeOfTarget(module, ExtendTarget(module, shape, path.indices));
}

class ResourceEncoder {
 public:
  ResourceEncoder(Editor& editor, const ResourceTypes& types,
                  const ResourceFlow& flow, const ResourceCodes& codes)
      : editor_(editor),
        module_(editor.module()),
        declarations_(editor.declarations()),
        types_(types),
        flow_(flow),
        codes_(codes) {}

  EncodedResources Run() {
    std::vector<Instruction*> globals;
    for (Instruction& inst : editor_.context()->types_values()) {
      if (inst.type_id() != 0 && flow_.Carries(inst.result_id()))
        globals.push_back(&inst);
    }
    for (Instruction* inst : globals) EncodeGlobal(inst);
    for (Function* function : module_.Functions()) EncodeFunction(*function);
    return std::move(encoded_);
  }

 private:
  Id EncodedType(Id type_id) {
    if (types_.IsResource(type_id)) return codes_.type();
    if (types_.PointsToHolder(type_id)) {
      return declarations_.Pointer(module_.StorageOf(type_id),
                                   EncodedType(module_.Pointee(type_id)));
    }
    if (!types_.Holds(type_id)) return type_id;
    if (!encoded_types_.count(type_id)) {
      const Type& type = module_.type(type_id);
      std::vector<Id> parts;
      for (uint32_t i = 0; i < (type.is_struct() ? type.length : 1); ++i)
        parts.push_back(EncodedType(module_.PartType(type_id, i)));
      encoded_types_[type_id] = declarations_.WithParts(type_id, parts);
    }
    return encoded_types_[type_id];
  }

  // `value` is an initializer or a part of one.
  Id EncodeConstant(Id value) {
    const Instruction* def = module_.Def(value);
    if (!types_.Holds(def->type_id())) return value;
    const Id type = EncodedType(def->type_id());
    if (def->opcode() == Op::OpVariable) return codes_.Constant({value, {}});
    if (def->opcode() != Op::OpConstantComposite)
      return declarations_.Null(type);
    std::vector<Id> parts;
    ForEachIdOperand(
        def, [&](uint32_t, Id part) { parts.push_back(EncodeConstant(part)); });
    return declarations_.Composite(type, parts);
  }

  void EncodeInitializer(Instruction* variable) {
    if (variable->NumInOperands() > 1)
      editor_.SetInitializer(variable, EncodeConstant(In(variable, 1)));
  }

  void EncodeGlobal(Instruction* inst) {
    DropDebugUses(editor_, inst);
    if (inst->opcode() != Op::OpVariable)
      return editor_.Replace(inst->result_id(),
                             EncodeConstant(inst->result_id()));
    EncodeInitializer(inst);
    editor_.SetTypeOfGlobal(inst, EncodedType(inst->type_id()));
  }

  void EncodeFunction(Function& function) {
    std::vector<Instruction*> carriers;
    std::unordered_map<Id, BasicBlock*> blocks;
    function.ForEachInst([&](Instruction* inst) {
      if (inst->type_id() != 0 && inst != &function.DefInst() &&
          flow_.Carries(inst->result_id()))
        carriers.push_back(inst);
    });
    for (BasicBlock& block : function) blocks[block.id()] = &block;

    // A debugger must not show a code in place of a resource.
    for (auto inst = carriers.rbegin(); inst != carriers.rend(); ++inst)
      DropDebugUses(editor_, *inst);
    std::vector<ResourcePath> paths;
    const std::vector<Use>& sinks = flow_.Sinks(function.result_id());
    paths.reserve(sinks.size());
    for (const Use& sink : sinks)
      paths.push_back(TraceResource(module_, In(sink.user, sink.operand)));

    bool changes_signature = types_.Holds(function.type_id());
    for (Instruction* inst : carriers) {
      changes_signature |= inst->opcode() == Op::OpFunctionParameter;
      Retype(function, inst);
    }
    for (size_t i = 0; i < sinks.size(); ++i) {
      const auto [user, operand] = sinks[i];
      Builder builder(editor_,
                      user->opcode() == Op::OpPhi
                          ? blocks.at(In(user, operand + 1))->terminator()
                          : user);
      editor_.SetOperand(user, operand, Encode(builder, paths[i]));
    }
    for (Instruction* inst : carriers) {
      if (inst->opcode() == Op::OpCopyLogical &&
          inst->type_id() == module_.TypeOf(In(inst, 0)))
        editor_.Morph(inst, Op::OpCopyObject, InOperands(inst));
      // Before SPIR-V 1.4, a select takes no struct.
      if (inst->opcode() == Op::OpSelect && !module_.VersionAtLeast(1, 4) &&
          module_.type(inst->type_id()).is_struct()) {
        const Id chosen = Builder(editor_, inst)
                              .Select(In(inst, 0), In(inst, 1), In(inst, 2));
        editor_.Morph(inst, Op::OpCopyObject, {IdOperand(chosen)});
      }
      editor_.MarkMaybeDead(inst->result_id());
    }
    if (changes_signature)
      SetSignature(editor_, function, EncodedType(function.type_id()));
  }

  void Retype(Function& function, Instruction* inst) {
    const Id id = inst->result_id();
    const Id type = inst->type_id();
    if (inst->opcode() == Op::OpVariable) EncodeInitializer(inst);
    if (!flow_.IsIndirect(id))
      return editor_.SetResultType(inst, EncodedType(type));

    Fired(Rewrite::kEncodeResource);
    editor_.SetResultType(inst, codes_.type());
    editor_.RemoveDecorations(id);
    const std::vector<Use> uses = module_.Uses(id);
    if (uses.empty()) return;
    const Id cast = Builder(editor_, inst->opcode() == Op::OpFunctionParameter
                                         ? AfterVariables(function)
                                         : SkipPhis(inst->NextNode()))
                        .Emit(Op::OpBitcast, type, {IdOperand(id)});
    for (const Use& use : uses) editor_.SetOperand(use.user, use.operand, cast);
    const Id named = inst->opcode() == Op::OpLoad
                         ? TracePointer(module_, In(inst, 0)).root
                         : id;
    encoded_.emplace(cast, EncodedResource{id, named, flow_.TargetsOf(id)});
  }

  Id Encode(Builder& builder, const ResourcePath& path) {
    const bool is_indirect = flow_.IsIndirect(path.base);
    if (is_indirect && path.indices.empty()) return path.base;
    Id code = 0;
    for (const Place& shape : ShapesOfBase(module_, flow_, path)) {
      std::vector<Id> indices =
          codes_.PathTo(builder, shape, path.base).indices;
      indices.insert(indices.end(), path.indices.begin(), path.indices.end());
      const Id next =
          codes_.Make(builder, ExtendShape(module_, shape, path), indices);
      code = code == 0
                 ? next
                 : builder.Select(codes_.Selects(builder, path.base, shape),
                                  next, code);
    }
    // Not undefined: a driver could then use it as any index.
    return code != 0 ? code : declarations_.Null(codes_.type());
  }

  Editor& editor_;
  const ModuleIndex& module_;
  Declarations& declarations_;
  const ResourceTypes& types_;
  const ResourceFlow& flow_;
  const ResourceCodes& codes_;
  std::unordered_map<Id, Id> encoded_types_;
  EncodedResources encoded_;
};

}  // namespace

ResourceCodes::ResourceCodes(Editor& editor, const ResourceFlow& flow)
    : editor_(editor) {
  const ModuleIndex& module = editor.module();
  size_t slots = 0;
  uint32_t width = 32;
  const auto add = [&](const Place& shape) {
    selectors_.emplace(shape, count());
    slots = std::max<size_t>(slots, std::count(shape.pattern.begin(),
                                               shape.pattern.end(), kAnyIndex));
  };
  for (const Id initializer : flow.initial_targets()) add({initializer, {}});
  for (const Function* function : module.Functions()) {
    for (const Use& sink : flow.Sinks(function->result_id())) {
      const ResourcePath path =
          TraceResource(module, In(sink.user, sink.operand));
      for (const Place& shape : ShapesOfBase(module, flow, path))
        add(ExtendShape(module, shape, path));
      for (const Id index : path.indices)
        width = std::max(width, module.TypeOfValue(index).width);
    }
  }
  Declarations& declarations = editor.declarations();
  type_ = declarations.Unsigned();
  if (slots == 0) return;
  std::vector<Id> members(1 + slots, declarations.Unsigned(width));
  members[0] = type_;
  type_ = declarations.Struct(members);
}

Id ResourceCodes::Constant(const Place& shape) const {
  Declarations& declarations = editor_.declarations();
  const ModuleIndex& module = editor_.module();
  std::vector<Id> parts{
      declarations.Integer(declarations.Unsigned(), SelectorOf(shape))};
  if (!module.type(type_).is_struct()) return parts[0];
  parts.resize(module.type(type_).length,
               declarations.Integer(module.PartType(type_, 1), 0));
  return declarations.Composite(type_, parts);
}

Id ResourceCodes::Make(Builder& builder, const Place& shape,
                       const std::vector<Id>& indices) const {
  if (KnownPrefix(shape.pattern) == shape.pattern) return Constant(shape);
  Declarations& declarations = editor_.declarations();
  const ModuleIndex& module = editor_.module();
  const Id slot_type = module.PartType(type_, 1);
  std::vector<Id> parts{
      declarations.Integer(declarations.Unsigned(), SelectorOf(shape))};
  for (size_t i = 0; i < shape.pattern.size(); ++i) {
    if (shape.pattern[i] == kAnyIndex)
      parts.push_back(builder.Convert(indices[i], slot_type));
  }
  parts.resize(module.type(type_).length, declarations.Integer(slot_type, 0));
  return builder.Construct(type_, parts);
}

Id ResourceCodes::Selector(Builder& builder, Id code) const {
  return editor_.module().type(type_).is_struct() ? builder.Extract(code, {0})
                                                  : code;
}

Id ResourceCodes::Selects(Builder& builder, Id code, const Place& shape) const {
  Declarations& declarations = editor_.declarations();
  const Id selector = Selector(builder, code);
  const Id number =
      declarations.Integer(declarations.Unsigned(), SelectorOf(shape));
  return builder.Emit(Op::OpIEqual, declarations.Bool(),
                      IdOperands({selector, number}));
}

AccessPath ResourceCodes::PathTo(Builder& builder, const Place& target,
                                 Id code) const {
  const Place shape = ShapeOfTarget(editor_.module(), target);
  AccessPath path{target};
  int32_t slot = 0;
  for (size_t i = 0; i < shape.pattern.size(); ++i) {
    slot += shape.pattern[i] == kAnyIndex;
    path.indices.push_back(
        target.pattern[i] == kAnyIndex ? builder.Extract(code, {slot}) : 0);
  }
  return path;
}

EncodedResources EncodeResources(Editor& editor, const ResourceTypes& types,
                                 const ResourceFlow& flow,
                                 const ResourceCodes& codes) {
  return ResourceEncoder(editor, types, flow, codes).Run();
}

}  // namespace spvdirect
