#include "tools/vulkan/declarations.h"

#include <string>

#include "tools/vulkan/error.h"

namespace spvdirect::vulkan {

using spv::Op;

Declarations::Declarations(const std::vector<uint32_t>& module,
                           std::map<uint32_t, uint32_t> spec_constants)
    : code_(ParseInstructions(module)),
      spec_constants_(std::move(spec_constants)) {
  for (const Instruction& instruction : code_) {
    const std::vector<uint32_t>& operands = instruction.operands;
    if (instruction.result != 0) {
      definitions_[instruction.result] = &instruction;
    } else if (instruction.opcode == Op::OpDecorate) {
      decorations_[operands[0]][spv::Decoration{operands[1]}] = operands.back();
    } else if (instruction.opcode == Op::OpMemberDecorate) {
      member_decorations_[{operands[0], operands[1]}]
                         [spv::Decoration{operands[2]}] = operands.back();
    }
  }
}

const Instruction& Declarations::operator[](uint32_t id) const {
  const auto found = definitions_.find(id);
  if (found == definitions_.end()) {
    throw Error("%" + std::to_string(id) + " is not defined");
  }
  return *found->second;
}

Decorations Declarations::DecorationsOf(uint32_t id) const {
  const auto found = decorations_.find(id);
  return found != decorations_.end() ? found->second : Decorations{};
}

uint32_t Declarations::Pointee(const Instruction& variable) const {
  return (*this)[variable.type].operands.at(1);
}

uint32_t Declarations::ValueOf(uint32_t constant) const {
  const Instruction& definition = (*this)[constant];
  if (definition.opcode != Op::OpConstant &&
      definition.opcode != Op::OpSpecConstant) {
    return 0;
  }
  const Decorations decorations = DecorationsOf(constant);
  const auto spec_id = decorations.find(spv::Decoration::SpecId);
  if (spec_id != decorations.end() && spec_constants_.count(spec_id->second)) {
    return spec_constants_.at(spec_id->second);
  }
  return definition.operands.at(0);
}

DataType Declarations::TypeOf(uint32_t type) const {
  using Kind = DataType::Kind;
  const Instruction& definition = (*this)[type];
  const std::vector<uint32_t>& operands = definition.operands;
  DataType result;
  result.decorations = DecorationsOf(type);
  switch (definition.opcode) {
    case Op::OpTypeInt:
      result.kind = Kind::kScalar;
      result.numeric = operands[1] != 0 ? Numeric::kSigned : Numeric::kUnsigned;
      result.width = operands[0];
      break;
    case Op::OpTypeFloat:
      result.kind = Kind::kScalar;
      result.numeric = Numeric::kFloat;
      result.width = operands[0];
      break;
    case Op::OpTypeVector:
    case Op::OpTypeMatrix:
      result.kind =
          definition.opcode == Op::OpTypeVector ? Kind::kVector : Kind::kMatrix;
      result.length = operands[1];
      result.parts = {TypeOf(operands[0])};
      break;
    case Op::OpTypeArray:
    case Op::OpTypeRuntimeArray:
      result.kind = Kind::kArray;
      result.length = operands.size() > 1 ? ValueOf(operands[1]) : 0;
      result.parts = {TypeOf(operands[0])};
      break;
    case Op::OpTypeStruct:
      result.kind = Kind::kStruct;
      for (const uint32_t member : operands) {
        result.parts.push_back(TypeOf(member));
        const auto found = member_decorations_.find({type, result.length++});
        if (found == member_decorations_.end()) continue;
        result.parts.back().decorations.insert(found->second.begin(),
                                               found->second.end());
      }
      break;
    default:
      break;
  }
  return result;
}

}  // namespace spvdirect::vulkan
