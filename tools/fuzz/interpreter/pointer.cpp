#include "tools/fuzz/interpreter/pointer.h"

namespace spvdirect::fuzz {

using spv::Op;

bool Pointer::HasLayout() const {
  return storage == spv::StorageClass::Uniform ||
         storage == spv::StorageClass::UniformConstant ||
         storage == spv::StorageClass::StorageBuffer ||
         storage == spv::StorageClass::PhysicalStorageBuffer ||
         storage == spv::StorageClass::PushConstant;
}

uint64_t Pointer::Length(const Module& module) const {
  const Definition& pointee = module[type];
  if (pointee.opcode != Op::OpTypeRuntimeArray) return pointee.length;
  return memory ? (memory->size() - offset) / pointee.decorations.stride : 0;
}

Pointer Pointer::Part(const Module& module, uint64_t index) const {
  const Definition& whole = module[type];
  Pointer part = *this;
  if (index >= Length(module)) {
    part.in_bounds = false;
    index = 0;
  }
  part.type = whole.Part(index);
  if (!HasLayout()) {
    part.offset += module.CellOffset(whole, static_cast<uint32_t>(index));
  } else if (memory == nullptr) {
    part.slot.element = static_cast<uint32_t>(index);
    part.uniform_indices = Mix(0, index);
  } else if (whole.opcode == Op::OpTypeStruct) {
    part.member = whole.members[index];
    part.offset += part.member.offset;
    part.is_volatile |= part.member.is_volatile;
  } else if (whole.opcode == Op::OpTypeVector) {
    part.offset += index * component_stride;
  } else if (whole.opcode == Op::OpTypeMatrix) {
    part.offset += member.row_major ? index : index * member.stride;
    part.component_stride = member.row_major ? member.stride : 1;
  } else {
    part.offset += index * whole.decorations.stride;
    if (storage == spv::StorageClass::PushConstant) {
      part.uniform_indices = Mix(uniform_indices, index);
    }
  }
  return part;
}

void Pointer::ForEachScalar(
    const Module& module,
    const std::function<void(const Pointer&)>& visit) const {
  const uint32_t length = module[type].length;
  if (length == 0) visit(*this);
  for (uint32_t i = 0; i < length; ++i) {
    Part(module, i).ForEachScalar(module, visit);
  }
}

}  // namespace spvdirect::fuzz
