#include "tools/fuzz/interpreter/module.h"

#include <algorithm>

namespace spvdirect::fuzz {

using spv::Decoration;
using spv::Op;

Module::Module(const vulkan::Words& words,
               const std::map<uint32_t, uint32_t>& spec_constants)
    : code_(vulkan::ParseInstructions(words)),
      definitions_(words[3]),
      spec_constants_(spec_constants) {
  uint32_t size_id = 0;
  for (uint32_t position = 0; position < code_.size(); ++position) {
    const vulkan::Instruction& instruction = code_[position];
    const vulkan::Words& operands = instruction.operands;
    const Op opcode = instruction.opcode;
    if (instruction.result != 0) {
      Definition& definition = definitions_[instruction.result];
      definition.opcode = opcode;
      definition.type = instruction.type;
      definition.position = position;
      definition.first_cell = static_cast<uint32_t>(registers_.size());
      registers_.resize(registers_.size() +
                        definitions_[instruction.type].cells);
    }
    if (opcode == Op::OpEntryPoint) {
      entry_point_ = operands[1];
    } else if (opcode == Op::OpExecutionMode &&
               spv::ExecutionMode(operands[1]) ==
                   spv::ExecutionMode::LocalSize) {
      invocations_ = operands[2];
    } else if (opcode == Op::OpExecutionModeId) {
      size_id = operands[2];
    } else if (opcode == Op::OpDecorate || opcode == Op::OpMemberDecorate) {
      Decorate(instruction);
    } else if (opcode >= Op::OpTypeBool && opcode <= Op::OpTypePointer) {
      DefineType(instruction);
    } else if (opcode >= Op::OpConstantTrue && opcode <= Op::OpSpecConstantOp) {
      DefineConstant(instruction);
    } else if (opcode == Op::OpVariable &&
               spv::StorageClass(operands[0]) != spv::StorageClass::Function) {
      globals_.push_back(instruction.result);
    }
  }
  if (size_id != 0) {
    invocations_ = static_cast<uint32_t>(
        registers_[definitions_[size_id].first_cell].bits);
  }
}

void Module::Decorate(const vulkan::Instruction& instruction) {
  const uint32_t* operand = instruction.operands.data();
  const uint32_t id = *operand++;
  Decorations* target = &definitions_[id].decorations;
  if (instruction.opcode == Op::OpMemberDecorate) {
    std::vector<Decorations>& members = definitions_[id].members;
    members.resize(std::max<size_t>(members.size(), *operand + 1));
    target = &members[*operand++];
  }
  const uint32_t value = instruction.operands.back();
  switch (Decoration(*operand)) {
    case Decoration::DescriptorSet:
      target->set = value;
      break;
    case Decoration::Binding:
      target->binding = value;
      break;
    case Decoration::Offset:
      target->offset = value / 4;
      break;
    case Decoration::ArrayStride:
    case Decoration::MatrixStride:
      target->stride = value / 4;
      break;
    case Decoration::RowMajor:
      target->row_major = true;
      break;
    case Decoration::Volatile:
    case Decoration::Coherent:
      target->is_volatile = true;
      break;
    case Decoration::NonUniform:
      target->non_uniform = true;
      break;
    case Decoration::BuiltIn:
      target->built_in = spv::BuiltIn(value);
      break;
    case Decoration::SpecId:
      if (spec_constants_.count(value)) {
        specialized_[id] = spec_constants_[value];
      }
      break;
    default:
      break;
  }
}

void Module::DefineType(const vulkan::Instruction& instruction) {
  Definition& type = definitions_[instruction.result];
  const vulkan::Words& operands = instruction.operands;
  type.cells = 1;
  switch (instruction.opcode) {
    case Op::OpTypeBool:
      type.width = 1;
      return;
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
      type.width = operands[0];
      return;
    case Op::OpTypePointer:
      type.parts = {operands[1]};
      return;
    case Op::OpTypeStruct:
      type.parts = operands;
      type.length = static_cast<uint32_t>(operands.size());
      type.members.resize(type.length);
      type.cells = CellOffset(type, type.length);
      return;
    case Op::OpTypeVector:
    case Op::OpTypeMatrix:
      type.length = operands[1];
      break;
    case Op::OpTypeArray:
      type.length = static_cast<uint32_t>(
          registers_[definitions_[operands[1]].first_cell].bits);
      break;
    case Op::OpTypeRuntimeArray:
      break;
    default:
      return;
  }
  type.parts = {operands[0]};
  type.width = definitions_[operands[0]].width;
  type.cells = CellOffset(type, type.length);
}

void Module::DefineConstant(vulkan::Instruction instruction) {
  vulkan::Words& operands = instruction.operands;
  Cell* value = &registers_[definitions_[instruction.result].first_cell];
  const Definition& type = definitions_[instruction.type];
  switch (instruction.opcode) {
    case Op::OpConstant:
    case Op::OpSpecConstant:
      *value = {operands[0], true};
      if (type.width > 32) value->bits |= uint64_t{operands[1]} << 32;
      value->bits = Truncate(value->bits, type.width);
      break;
    case Op::OpConstantTrue:
    case Op::OpSpecConstantTrue:
      *value = {1, true};
      break;
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite:
      instruction.opcode = Op::OpCompositeConstruct;
      Compute(instruction, registers_);
      break;
    case Op::OpSpecConstantOp:
      instruction.opcode = Op(operands[0]);
      operands.erase(operands.begin());
      Compute(instruction, registers_);
      break;
    default:
      std::fill_n(value, type.cells, Cell{0, true});
  }
  const auto given = specialized_.find(instruction.result);
  if (given != specialized_.end()) value->bits = given->second;
}

uint32_t Module::CellOffset(const Definition& type, uint32_t i) const {
  if (type.opcode != Op::OpTypeStruct) {
    return i * definitions_[type.Part(0)].cells;
  }
  uint32_t offset = 0;
  while (i > 0) offset += definitions_[type.Part(--i)].cells;
  return offset;
}

bool Module::IsDebug(const vulkan::Instruction& instruction) const {
  // Every instruction of GLSL.std.450 has a value, and no non-semantic one has.
  return instruction.opcode == Op::OpLine ||
         instruction.opcode == Op::OpNoLine ||
         (instruction.opcode == Op::OpExtInst &&
          definitions_[instruction.type].opcode == Op::OpTypeVoid);
}

bool Module::LiteralIndicesAreInBounds() const {
  for (const vulkan::Instruction& instruction : code_) {
    const bool inserts = instruction.opcode == Op::OpCompositeInsert;
    if (!inserts && instruction.opcode != Op::OpCompositeExtract) continue;
    const vulkan::Words& operands = instruction.operands;
    const size_t composite = inserts ? 1 : 0;
    const Definition* type = &TypeOf(operands[composite]);
    for (size_t i = composite + 1; i < operands.size(); ++i) {
      if (operands[i] >= type->length) return false;
      type = &definitions_[type->Part(operands[i])];
    }
  }
  return true;
}

}  // namespace spvdirect::fuzz
