#include "passes/utils/conversions.h"

#include "passes/copies/cost_rules.h"
#include "passes/ir/builder.h"

namespace spvdirect {
namespace {

using spv::Op;

bool NeedsLowering(const ModuleIndex& module, const Instruction& copy) {
  if (copy.opcode() != Op::OpCopyLogical) return false;
  const Id from = module.TypeOf(In(&copy, 0));
  const Id to = copy.type_id();
  // What cannot be converted at all is left for the validator to name.
  return from == to || (!CanCopyLogically(module, from, to) &&
                        module.LogicallyMatch(from, to) &&
                        ConversionCost(module, from, to) < kUnaffordable);
}

Id ConvertByParts(const ModuleIndex& module, Builder& builder, Id value,
                  Id type) {
  if (module.TypeOf(value) == type) return value;
  std::vector<Id> parts;
  for (uint32_t i = 0; i < module.type(type).length; ++i) {
    parts.push_back(ConvertByParts(module, builder,
                                   builder.Extract(value, {int32_t(i)}),
                                   module.PartType(type, i)));
  }
  return builder.Construct(type, parts);
}

bool IsInLocalWithArray(const ModuleIndex& module, Id pointer) {
  const Id root = TracePointer(module, pointer).root;
  return module.PointsToOwnMemory(root) &&
         module.type(module.Pointee(root)).holds_array;
}

// The validator accepts an OpCopyMemory to such memory, but no OpStore.
bool IsReadOnly(const ModuleIndex& module, Id pointer) {
  using spv::StorageClass;
  switch (module.StorageOf(pointer)) {
    case StorageClass::HitAttributeKHR:
    case StorageClass::Input:
    case StorageClass::PushConstant:
    case StorageClass::ShaderRecordBufferKHR:
    case StorageClass::UniformConstant:
      return true;
    case StorageClass::Uniform: {
      Id block = module.Pointee(TracePointer(module, pointer).root);
      if (module.type(block).is_array() ||
          module.OpcodeOf(block) == Op::OpTypeRuntimeArray) {
        block = module.PartType(block, 0);
      }
      return module.Decorated(block, spv::Decoration::Block);
    }
    default:
      return false;
  }
}

bool NeedsSplitting(const ModuleIndex& module, const Instruction* copy) {
  if (copy->opcode() != Op::OpCopyMemory || copy->NumInOperands() != 2 ||
      module.Pointee(In(copy, 0)) != module.Pointee(In(copy, 1)) ||
      IsReadOnly(module, In(copy, 0))) {
    return false;
  }
  const Type& type = module.type(module.Pointee(In(copy, 0)));
  return type.holds_array || (type.bytes != 0 && !type.holds_handle &&
                              (IsInLocalWithArray(module, In(copy, 0)) ||
                               IsInLocalWithArray(module, In(copy, 1))));
}

}  // namespace

bool LowerConversions(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool lowered = false;
  for (Instruction* copy : module.Copies()) {
    if (!NeedsLowering(module, *copy)) continue;
    Builder builder(editor, copy);
    editor.Replace(
        copy->result_id(),
        ConvertByParts(module, builder, In(copy, 0), copy->type_id()));
    editor.Kill(copy);
    lowered = true;
  }
  return lowered;
}

bool LowerNegativeIndices(Editor& editor) {
  const ModuleIndex& module = editor.module();
  std::vector<Use> indices;
  for (const Instruction& inst : module.context()->types_values()) {
    const Id id = inst.result_id();
    if (module.Integer(id).value_or(0) >= 0) continue;
    const bool is_signed = In(module.Def(inst.type_id()), 1) != 0;
    for (const Use& use : module.Uses(id)) {
      if (is_signed && IsAccessChain(use.user->opcode()) &&
          module.IsLogicalPointer(use.user->result_id())) {
        indices.push_back(use);
      }
    }
  }
  Declarations& declarations = editor.declarations();
  for (const Use& use : indices) {
    const Id index = In(use.user, use.operand);
    const Id type = declarations.Unsigned(module.TypeOfValue(index).width);
    editor.SetOperand(
        use.user, use.operand,
        declarations.Integer(type, module.Integer(index).value_or(0)));
  }
  return !indices.empty();
}

std::vector<Id> SplitMemoryCopies(Editor& editor) {
  const ModuleIndex& module = editor.module();
  std::vector<Id> loads;
  for (Instruction* copy : module.Copies()) {
    if (!NeedsSplitting(module, copy)) continue;
    loads.push_back(Builder(editor, copy).Load(In(copy, 1)));
    copy->SetOpcode(Op::OpStore);
    editor.SetOperand(copy, 1, loads.back());
  }
  return loads;
}

void JoinMemoryCopies(Editor& editor, const std::vector<Id>& loads) {
  if (loads.empty()) return;
  const ModuleIndex& module = editor.module();
  for (Id id = loads.front(); id < module.context()->module()->id_bound();
       ++id) {
    Instruction* load = module.Def(id);
    if (module.OpcodeOf(id) != Op::OpLoad || !load->IsInAList() ||
        load->NumInOperands() != 1 || module.IsUntypedPointer(In(load, 0)) ||
        (id > loads.back() && !module.type(load->type_id()).holds_array)) {
      continue;
    }
    Instruction* store = load->NextNode();
    if (store->opcode() != Op::OpStore || store->NumInOperands() != 2 ||
        In(store, 1) != id || module.Uses(id).size() != 1) {
      continue;
    }
    store->SetOpcode(Op::OpCopyMemory);
    editor.SetOperand(store, 1, In(load, 0));
    editor.Kill(load);
  }
}

}  // namespace spvdirect
