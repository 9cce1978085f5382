#include "passes/resources/descriptor_arrays.h"

#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"
#include "passes/resources/errors.h"
#include "passes/resources/resource_path.h"
#include "passes/resources/resource_types.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: a longer array is not loaded element by element.
constexpr uint64_t kMaxExpandedBytes = uint64_t{8} * 4096;

std::vector<Instruction*> AllCode(const ModuleIndex& module) {
  std::vector<Instruction*> code;
  for (Function* function : module.Functions()) {
    function->ForEachInst([&](Instruction* inst) {
      if (!module.IsDebug(inst)) code.push_back(inst);
    });
  }
  return code;
}

bool LoadsDescriptors(const ModuleIndex& module, const Instruction* inst) {
  const Type& type = module.type(inst->type_id());
  return inst->opcode() == Op::OpLoad && type.depth > 0 &&
         type.holds_resource && module.IsLogicalPointer(In(inst, 0)) &&
         module.StorageOf(In(inst, 0)) == spv::StorageClass::UniformConstant;
}

bool PointsToOwnResources(const ModuleIndex& module, Id pointer) {
  return module.PointsToOwnMemory(pointer) &&
         module.type(module.Pointee(pointer)).holds_resource;
}

Id SourceOf(Editor& editor, Builder& builder, Id handles) {
  const Id type = editor.declarations().Pointer(
      spv::StorageClass::UniformConstant, editor.module().TypeOf(handles));
  return builder.Emit(Op::OpBitcast, type, {IdOperand(handles)});
}

void ReadAtSource(Editor& editor, Instruction* read,
                  const std::set<Id>& whole_arrays) {
  const ModuleIndex& module = editor.module();
  const bool is_load = read->opcode() == Op::OpLoad;
  AccessPath path{{In(read, 0), {}}};
  if (is_load) {
    path = TracePointer(module, path.root);
  } else {
    path.pattern = LiteralIndices(read);
    path.indices.resize(path.pattern.size());
  }
  Id type = is_load ? module.Pointee(path.root) : module.TypeOf(path.root);
  size_t steps = 0;
  while (steps < path.pattern.size() && !whole_arrays.count(type))
    type = module.PartType(type, path.pattern[steps++]);
  if (steps == path.pattern.size()) return;

  Fired(Rewrite::kIndexAtSource);
  AccessPath outer = path;
  outer.pattern.resize(steps);
  outer.indices.resize(steps);
  Builder builder(editor, read);
  const Id array = is_load ? builder.Load(builder.Pointer(outer))
                           : builder.Extract(outer.root, outer.pattern);
  AccessPath inner{{SourceOf(editor, builder, array), {}}};
  inner.Append(path, steps);
  editor.Morph(read, Op::OpLoad, {IdOperand(builder.Pointer(inner))});
  if (inner.non_uniform) SpreadNonUniform(editor, read->result_id());
}

void LoadByParts(Editor& editor, Instruction* load,
                 const std::set<Id>& whole_arrays) {
  const ModuleIndex& module = editor.module();
  const Type& type = module.type(load->type_id());
  if (!LoadsDescriptors(module, load) || whole_arrays.count(load->type_id()) ||
      type.length == 0 || type.bytes > kMaxExpandedBytes)
    return;
  Builder builder(editor, load);
  std::vector<Id> parts;
  for (int32_t i = 0; i < static_cast<int32_t>(type.length); ++i) {
    parts.push_back(builder.Load(builder.Pointer({{In(load, 0), {i}}, {0}})));
    LoadByParts(editor, module.Def(parts.back()), whole_arrays);
  }
  editor.Morph(load, Op::OpCompositeConstruct, IdOperands(parts));
}

void FlattenChain(Editor& editor, Instruction* chain,
                  const std::vector<uint32_t>& lengths) {
  const ModuleIndex& module = editor.module();
  Declarations& declarations = editor.declarations();
  const Id uint_type = declarations.Unsigned();
  Builder builder(editor, chain);
  const auto combine = [&](Op opcode, Id a, Id b) {
    const auto x = module.Integer(a);
    const auto y = module.Integer(b);
    if (!x || !y) return builder.Emit(opcode, uint_type, IdOperands({a, b}));
    return declarations.Integer(uint_type,
                                opcode == Op::OpIMul ? *x * *y : *x + *y);
  };
  const bool non_uniform = TracePointer(module, chain->result_id()).non_uniform;
  Id index = builder.Convert(In(chain, 1), uint_type);
  for (uint32_t i = 1; i < lengths.size(); ++i) {
    index =
        combine(Op::OpIMul, index, declarations.Integer(uint_type, lengths[i]));
    index = combine(Op::OpIAdd, index,
                    builder.Convert(In(chain, i + 1), uint_type));
  }
  Operands operands = InOperands(chain);
  operands.erase(operands.begin() + 2, operands.begin() + 1 + lengths.size());
  operands[1] = IdOperand(index);
  editor.SetOperands(chain, std::move(operands));
  if (non_uniform)
    editor.Decorate(chain->result_id(), spv::Decoration::NonUniform);
}

bool SelectsOneDescriptor(const ModuleIndex& module, Id array, const Use& use) {
  return IsAccessChain(use.user->opcode()) &&
         use.user->NumInOperands() > DescriptorDimensions(module, array);
}

void FlattenArray(Editor& editor, Instruction* variable) {
  const ModuleIndex& module = editor.module();
  const Id id = variable->result_id();
  const Id outermost = module.Pointee(id);
  const bool is_unbounded = !module.type(outermost).is_array();
  std::vector<uint32_t> lengths(DescriptorDimensions(module, id));
  Id element = outermost;
  uint64_t total = 1;
  for (uint32_t& length : lengths) {
    length =
        element == outermost && is_unbounded ? 1 : module.type(element).length;
    total *= length;
    element = module.PartType(element, 0);
    if (total == 0 || total > INT32_MAX) {
      return Report(editor, {variable,
                             {id},
                             "an array of descriptors with several dimensions "
                             "needs constant lengths, with a product that is a "
                             "32-bit index"});
    }
  }
  Fired(Rewrite::kFlattenDescriptors);
  for (const Use& use : module.Uses(id)) {
    if (!SelectsOneDescriptor(module, id, use)) {
      return Report(editor, {use.user,
                             {id},
                             "an array of descriptors with several dimensions "
                             "is used whole, or a row of it is"});
    }
    FlattenChain(editor, use.user, lengths);
  }
  Declarations& declarations = editor.declarations();
  const Id flat =
      is_unbounded ? declarations.WithParts(outermost, {element})
                   : declarations.Array(element, static_cast<uint32_t>(total));
  editor.SetTypeOfGlobal(variable,
                         declarations.Pointer(module.StorageOf(id), flat));
}

}  // namespace

void AccessResourcesPlainly(Editor& editor) {
  const ModuleIndex& module = editor.module();
  for (Instruction* copy : module.Copies()) {
    if (copy->opcode() != Op::OpCopyMemory ||
        !PointsToOwnResources(module, In(copy, 0)))
      continue;
    Builder builder(editor, copy);
    builder.Store(In(copy, 0), builder.Load(In(copy, 1)));
    editor.Kill(copy);
  }
  for (Instruction* inst : AllCode(module)) {
    if (inst->opcode() != Op::OpImageTexelPointer ||
        !PointsToOwnResources(module, In(inst, 0)))
      continue;
    Builder builder(editor, inst);
    const bool non_uniform = TracePointer(module, In(inst, 0)).non_uniform;
    const Id image = builder.Load(In(inst, 0));
    if (non_uniform) editor.Decorate(image, spv::Decoration::NonUniform);
    editor.SetOperand(inst, 0, SourceOf(editor, builder, image));
  }
}

void ResolveSourceCasts(Editor& editor) {
  const ModuleIndex& module = editor.module();
  for (Instruction* cast : AllCode(module)) {
    if (cast->opcode() != Op::OpBitcast || !ExtendsResourcePath(module, cast))
      continue;
    const ResourcePath path = TraceResource(module, cast->result_id());
    if (!module.IsDeclaration(path.base) || !module.IsLogicalPointer(path.base))
      continue;
    const Id pointer =
        Builder(editor, cast)
            .Pointer({ExtendTarget(module, {path.base, {}}, path.indices),
                      path.indices, path.non_uniform});
    for (const Use& use : module.Uses(cast->result_id())) {
      if (path.non_uniform && use.user->opcode() == Op::OpImageTexelPointer)
        editor.Decorate(use.user->result_id(), spv::Decoration::NonUniform);
    }
    editor.Replace(cast->result_id(), pointer);
  }
}

std::set<Id> FindWholeArrays(const ModuleIndex& module) {
  const std::vector<Instruction*> code = AllCode(module);
  std::set<Id> arrays;
  for (const Instruction* inst : code) {
    if (!LoadsDescriptors(module, inst)) continue;
    std::vector<Id> levels{inst->type_id()};
    while (module.type(levels.back()).is_array())
      levels.push_back(module.PartType(levels.back(), 0));
    if (IsHandleType(module, levels.back()))
      arrays.insert(levels.begin(), levels.end() - 1);
  }
  const auto written_in_part = [&](Id type, const Pattern& pattern) {
    for (const int32_t index : pattern) {
      arrays.erase(type);
      type = module.PartType(type, index);
    }
  };
  for (const Instruction* inst : code) {
    if (inst->opcode() == Op::OpCompositeConstruct) {
      arrays.erase(inst->type_id());
    } else if (inst->opcode() == Op::OpCompositeInsert) {
      written_in_part(inst->type_id(), LiteralIndices(inst));
    } else if (inst->opcode() != Op::OpLoad &&
               !ExtendsResourcePath(module, inst)) {
      ForEachIdOperand(inst, [&](uint32_t, Id operand) {
        if (!PointsToOwnResources(module, operand)) return;
        const AccessPath path = TracePointer(module, operand);
        written_in_part(module.Pointee(path.root), path.pattern);
      });
    }
  }
  return arrays;
}

void IndexArraysAtSource(Editor& editor, const std::set<Id>& whole_arrays) {
  const ModuleIndex& module = editor.module();
  for (Instruction* inst : AllCode(module)) {
    if (!module.type(inst->type_id()).holds_resource) continue;
    if (inst->opcode() == Op::OpCompositeExtract ||
        (inst->opcode() == Op::OpLoad && module.PointsToOwnMemory(In(inst, 0))))
      ReadAtSource(editor, inst, whole_arrays);
    LoadByParts(editor, inst, whole_arrays);
  }
}

bool FlattenDescriptorArrays(Workspace& workspace, bool may_wait) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = editor.module();
  std::vector<Instruction*> arrays;
  for (Instruction& inst : editor.context()->types_values()) {
    if (IsDescriptorMatrix(module, inst.result_id())) arrays.push_back(&inst);
  }
  if (arrays.empty()) return false;
  for (Function* function : module.Functions()) workspace.Flatten(*function);
  workspace.RemoveDeadCode();
  for (Instruction* variable : arrays) {
    const Id id = variable->result_id();
    if (!may_wait || module.AllUses(id, [&](const Use& use) {
          return SelectsOneDescriptor(module, id, use);
        }))
      FlattenArray(editor, variable);
  }
  return true;
}

}  // namespace spvdirect
