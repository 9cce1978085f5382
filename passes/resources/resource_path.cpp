#include "passes/resources/resource_path.h"

#include <algorithm>

namespace spvdirect {

using spv::Op;
using spv::StorageClass;

bool ExtendsResourcePath(const ModuleIndex& module, const Instruction* inst) {
  const Type& type = module.type(inst->type_id());
  if (!type.holds_resource) return false;
  switch (inst->opcode()) {
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
      return true;
    case Op::OpCopyObject:
      return type.depth == 0;
    case Op::OpLoad:
      return module.StorageOf(In(inst, 0)) == StorageClass::UniformConstant;
    case Op::OpBitcast:
      // The source of a handle: see descriptor_arrays.h.
      return module.TypeOfValue(In(inst, 0)).holds_resource &&
             module.StorageOf(In(inst, 0)) == StorageClass::Max;
    default:
      return false;
  }
}

bool WrapsResources(const Instruction* inst) {
  return inst->opcode() == Op::OpSampledImage ||
         inst->opcode() == Op::OpImage ||
         inst->opcode() == Op::OpImageTexelPointer;
}

ResourcePath TraceResource(const ModuleIndex& module, Id resource) {
  ResourcePath path{resource};
  const auto note_decoration = [&](Id id) {
    path.non_uniform |= module.Decorated(id, spv::Decoration::NonUniform);
  };
  for (const Instruction* def = module.Def(resource);
       ExtendsResourcePath(module, def); def = module.Def(path.base)) {
    for (uint32_t i = def->NumInOperands() - 1;
         IsAccessChain(def->opcode()) && i > 0; --i) {
      path.indices.push_back(In(def, i));
      note_decoration(In(def, i));
    }
    note_decoration(path.base);
    path.base = In(def, 0);
  }
  std::reverse(path.indices.begin(), path.indices.end());
  return path;
}

Place ExtendTarget(const ModuleIndex& module, Place target,
                   const std::vector<Id>& indices) {
  const StorageClass storage = module.StorageOf(target.root);
  const bool keeps_constants = storage == StorageClass::PushConstant ||
                               storage == StorageClass::Input ||
                               storage == StorageClass::Output;
  const size_t descriptors = DescriptorDimensions(module, target.root);
  Id type = TypeAt(module, module.Pointee(target.root), target.pattern);
  for (const Id index : indices) {
    const int64_t value = module.Integer(index).value_or(kAnyIndex);
    const bool stays = keeps_constants || module.type(type).is_struct() ||
                       target.pattern.size() < descriptors;
    target.pattern.push_back(stays && value >= 0 && value < INT32_MAX
                                 ? static_cast<int32_t>(value)
                                 : kAnyIndex);
    type = module.PartType(type, value);
  }
  return target;
}

Place ShapeOfTarget(const ModuleIndex& module, Place target) {
  if (!target.pattern.empty() && DescriptorDimensions(module, target.root) == 1)
    target.pattern[0] = kAnyIndex;
  return target;
}

}  // namespace spvdirect
