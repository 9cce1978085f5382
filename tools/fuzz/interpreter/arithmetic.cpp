// Runs the instructions that depend on their operands alone. An undefined
// operand gives an undefined result.

#include "tools/fuzz/interpreter/components.h"
#include "tools/fuzz/interpreter/module.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;

std::optional<Cell> OneComponent(const vulkan::Instruction& instruction,
                                 const Operands& in) {
  if (instruction.opcode == Op::OpExtInst) {
    const uint32_t number = instruction.operands[1];
    const auto integer = ExtendedIntegerInstruction(number, in);
    return integer ? integer : ExtendedFloatInstruction(number, in);
  }
  const auto integer = IntegerInstruction(instruction.opcode, in);
  return integer ? integer : FloatInstruction(instruction.opcode, in);
}

}  // namespace

uint64_t Truncate(uint64_t bits, uint32_t width) {
  return bits & ~uint64_t{0} >> (64 - width);
}

int64_t SignExtend(uint64_t bits, uint32_t width) {
  const uint64_t sign = uint64_t{1} << (width - 1);
  return static_cast<int64_t>((bits ^ sign) - sign);
}

bool Module::DivisionIsDefined(const vulkan::Instruction& division,
                               const std::vector<Cell>& registers) const {
  const Definition& type = definitions_[division.type];
  const bool is_signed =
      division.opcode != Op::OpUDiv && division.opcode != Op::OpUMod;
  const Cell* dividend =
      &registers[definitions_[division.operands[0]].first_cell];
  const Cell* divisor =
      &registers[definitions_[division.operands[1]].first_cell];
  for (uint32_t i = 0; i < type.cells; ++i) {
    const bool overflows = is_signed && dividend[i].defined &&
                           dividend[i].bits == uint64_t{1}
                                                   << (type.width - 1) &&
                           SignExtend(divisor[i].bits, type.width) == -1;
    if (divisor[i].defined && (divisor[i].bits == 0 || overflows)) return false;
  }
  return true;
}

// The instructions that make a scalar of a vector.
Cell Module::Reduce(const vulkan::Instruction& instruction,
                    const std::vector<Cell>& registers) const {
  const Definition& vector = TypeOf(instruction.operands[0]);
  const Cell* a = &registers[definitions_[instruction.operands[0]].first_cell];
  const Cell* b =
      &registers[definitions_[instruction.operands.back()].first_cell];
  bool defined = true;
  double sum = 0;
  for (uint32_t i = 0; i < vector.cells; ++i) {
    defined &= a[i].defined && b[i].defined;
    sum += instruction.opcode == Op::OpDot
               ? DecodeFloat(a[i].bits, vector.width) *
                     DecodeFloat(b[i].bits, vector.width)
               : static_cast<double>(a[i].bits);
  }
  if (!defined) return {};
  if (instruction.opcode == Op::OpDot) return EncodeFloat(sum, vector.width);
  return OfBool(instruction.opcode == Op::OpAny ? sum > 0
                                                : sum == vector.cells);
}

bool Module::Compute(const vulkan::Instruction& instruction,
                     std::vector<Cell>& registers) const {
  if (instruction.type == 0) return false;
  if (ComputeComposite(instruction, registers)) return true;

  const Op opcode = instruction.opcode;
  Cell* result = &registers[definitions_[instruction.result].first_cell];
  if (opcode == Op::OpDot || opcode == Op::OpAny || opcode == Op::OpAll) {
    *result = Reduce(instruction, registers);
    return true;
  }
  // Until the opcode is known, its operands may not be ids.
  if (!OneComponent(instruction, {})) return false;

  const vulkan::Words& operands = instruction.operands;
  const Definition& type = definitions_[instruction.type];
  const size_t first = opcode == Op::OpExtInst ? 2 : 0;
  for (uint32_t component = 0; component < type.cells; ++component) {
    Operands in;
    bool defined = true;
    in.width = type.width;
    for (size_t i = first; i < operands.size(); ++i) {
      const Definition& from = TypeOf(operands[i]);
      // A scalar operand serves every component.
      const Cell cell = registers[definitions_[operands[i]].first_cell +
                                  component % from.cells];
      defined &= cell.defined;
      in.u[i - first] = cell.bits;
      in.s[i - first] = SignExtend(cell.bits, from.width);
      in.f[i - first] = DecodeFloat(cell.bits, from.width);
    }
    const Cell cell = *OneComponent(instruction, in);
    result[component] = {Truncate(cell.bits, type.width),
                         defined && cell.defined};
  }
  return true;
}

}  // namespace spvdirect::fuzz
