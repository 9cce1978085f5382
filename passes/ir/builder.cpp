#include "passes/ir/builder.h"

#include "passes/ir/universal_limits.h"

namespace spvdirect {
namespace {

using spv::Op;

Operands WithMemoryOperands(Operands operands, const MemoryOperands& memory) {
  const uint32_t mask =
      memory.mask |
      (memory.alignment ? uint32_t(spv::MemoryAccessMask::Aligned) : 0);
  if (mask != 0) operands.push_back({SPV_OPERAND_TYPE_MEMORY_ACCESS, {mask}});
  if (memory.alignment) operands.push_back(LiteralOperand(memory.alignment));
  return operands;
}

}  // namespace

Builder::Builder(Editor& editor, Instruction* before)
    : editor_(editor), module_(editor.module()), before_(before) {
  Instruction* previous = before->PreviousNode();
  if (previous && (previous->opcode() == Op::OpSelectionMerge ||
                   previous->opcode() == Op::OpLoopMerge)) {
    before_ = previous;
  }
}

Id Builder::Emit(Op opcode, Id type, const Operands& operands) {
  return editor_.Insert(editor_.New(opcode, type, operands), before_)
      ->result_id();
}

Id Builder::Pointer(const AccessPath& path, Id type) {
  if (module_.IsUntypedPointer(path.root)) return UntypedPointer(path);
  if (path.pattern.size() > kMaxIndices) {
    AccessPath head = path;
    head.pattern.resize(kMaxIndices);
    head.indices.resize(kMaxIndices);
    AccessPath tail{{Pointer(head), {}}};
    tail.Append(path, kMaxIndices);
    return Pointer(tail, type);
  }
  Declarations& declarations = editor_.declarations();
  const Id pointee = TypeAt(module_, module_.Pointee(path.root), path.pattern);
  const spv::StorageClass storage = module_.StorageOf(path.root);
  const bool fits = pointee != 0 && module_.Pointee(type) == pointee &&
                    module_.StorageOf(type) == storage;
  if (path.pattern.empty() && (!fits || type == module_.TypeOf(path.root)))
    return path.root;
  if (!fits) type = declarations.Pointer(storage, pointee);
  return Chain(Op::OpAccessChain, type, {IdOperand(path.root)}, path);
}

// The root is a chain itself. Starting again from its base keeps the layout
// that a member gives its matrices.
Id Builder::UntypedPointer(const AccessPath& path) {
  if (path.pattern.empty()) return path.root;
  const Instruction* root = module_.Def(path.root);
  return Chain(Op::OpUntypedAccessChainKHR, root->type_id(), InOperands(root),
               path);
}

Id Builder::Chain(Op opcode, Id type, Operands operands,
                  const AccessPath& path) {
  Declarations& declarations = editor_.declarations();
  for (size_t i = 0; i < path.pattern.size(); ++i) {
    operands.push_back(IdOperand(
        path.indices[i]
            ? path.indices[i]
            : declarations.Integer(declarations.Unsigned(), path.pattern[i])));
  }
  const Id pointer = Emit(opcode, type, operands);
  if (path.non_uniform) editor_.Decorate(pointer, spv::Decoration::NonUniform);
  return pointer;
}

Id Builder::Load(Id pointer, const MemoryOperands& memory) {
  return Emit(Op::OpLoad, module_.Pointee(pointer),
              WithMemoryOperands({IdOperand(pointer)}, memory));
}

void Builder::Store(Id pointer, Id value, const MemoryOperands& memory) {
  value = Convert(value, module_.Pointee(pointer));
  Emit(Op::OpStore, 0,
       WithMemoryOperands(IdOperands({pointer, value}), memory));
}

Id Builder::Extract(Id value, const Pattern& indices) {
  if (indices.empty()) return value;
  if (indices.size() > kMaxIndices) {
    const auto split = indices.begin() + kMaxIndices;
    return Extract(Extract(value, {indices.begin(), split}),
                   {split, indices.end()});
  }
  Operands operands{IdOperand(value)};
  for (int32_t index : indices) operands.push_back(LiteralOperand(index));
  return Emit(Op::OpCompositeExtract,
              TypeAt(module_, module_.TypeOf(value), indices), operands);
}

Id Builder::Construct(Id type, const std::vector<Id>& parts) {
  if (parts.size() <= kMaxConstituents) {
    return Emit(Op::OpCompositeConstruct, type, IdOperands(parts));
  }
  Id whole = editor_.declarations().Undefined(type);
  for (uint32_t i = 0; i < parts.size(); ++i) {
    whole = Emit(Op::OpCompositeInsert, type,
                 {IdOperand(parts[i]), IdOperand(whole), LiteralOperand(i)});
  }
  return whole;
}

Id Builder::Select(Id condition, Id if_true, Id if_false) {
  const Id type_id = module_.TypeOf(if_true);
  const Type& type = module_.type(type_id);
  if ((type.depth == 0 && !type.is_struct()) || module_.VersionAtLeast(1, 4)) {
    return Emit(Op::OpSelect, type_id,
                IdOperands({condition, if_true, if_false}));
  }
  if (type.opcode == Op::OpTypeVector) {
    const Id conditions = Construct(
        editor_.declarations().Vector(module_.TypeOf(condition), type.length),
        std::vector<Id>(type.length, condition));
    return Emit(Op::OpSelect, type_id,
                IdOperands({conditions, if_true, if_false}));
  }
  std::vector<Id> parts;
  for (int32_t i = 0; i < static_cast<int32_t>(type.length); ++i) {
    const Id part = Extract(if_true, {i});
    parts.push_back(Select(condition, part, Extract(if_false, {i})));
  }
  return Construct(type_id, parts);
}

Id Builder::Convert(Id value, Id type) {
  if (type == 0 || module_.TypeOf(value) == type) return value;
  Declarations& declarations = editor_.declarations();
  if (module_.type(type).is_integer()) {
    if (const auto integer = module_.Integer(value)) {
      return declarations.Integer(type, *integer);
    }
    const bool same_width =
        module_.TypeOfValue(value).width == module_.type(type).width;
    return Emit(same_width ? Op::OpBitcast : Op::OpSConvert, type,
                {IdOperand(value)});
  }
  const Id constant =
      module_.IsConstant(value) ? declarations.ConstantAs(value, type) : 0;
  return constant ? constant
                  : Emit(Op::OpCopyLogical, type, {IdOperand(value)});
}

void SpreadNonUniform(Editor& editor, Id loaded) {
  const ModuleIndex& module = editor.module();
  for (std::vector<Id> work{loaded}; !work.empty();) {
    const Id handle = work.back();
    work.pop_back();
    if (!module.TypeOfValue(handle).holds_handle) continue;
    editor.Decorate(handle, spv::Decoration::NonUniform);
    for (const Use& use : module.Uses(handle)) {
      const Op opcode = use.user->opcode();
      if (opcode == Op::OpSampledImage || opcode == Op::OpImage ||
          opcode == Op::OpCopyObject) {
        work.push_back(use.user->result_id());
      }
    }
  }
}

}  // namespace spvdirect
