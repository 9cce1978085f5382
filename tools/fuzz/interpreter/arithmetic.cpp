// The instructions that depend on their operands alone. An undefined operand
// gives an undefined result.

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "spirv/unified1/GLSL.std.450.h"
#include "tools/fuzz/interpreter/module.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;

// The operands of one component, as unsigned and as signed numbers.
struct Operands {
  std::array<uint64_t, 3> u{};
  std::array<int64_t, 3> s{};
  uint32_t width = 0;
};

Cell Of(uint64_t bits) { return {bits, true}; }
Cell OfSigned(int64_t bits) { return Of(static_cast<uint64_t>(bits)); }
Cell OfBool(bool truth) { return Of(truth ? 1 : 0); }

Cell OfFloat(float number) {
  uint32_t bits = 0;
  std::memcpy(&bits, &number, sizeof(bits));
  return Of(bits);
}

std::optional<Cell> Extended(uint32_t number, const Operands& in) {
  const auto& [u, s, width] = in;
  switch (number) {
    case GLSLstd450UMin:
      return Of(std::min(u[0], u[1]));
    case GLSLstd450UMax:
      return Of(std::max(u[0], u[1]));
    case GLSLstd450UClamp:
      return Of(std::min(std::max(u[0], u[1]), u[2]));
    case GLSLstd450SMin:
      return OfSigned(std::min(s[0], s[1]));
    case GLSLstd450SMax:
      return OfSigned(std::max(s[0], s[1]));
    case GLSLstd450SClamp:
      return OfSigned(std::min(std::max(s[0], s[1]), s[2]));
    default:
      return std::nullopt;
  }
}

std::optional<Cell> Comparison(Op opcode, const Operands& in) {
  const auto& [u, s, width] = in;
  switch (opcode) {
    case Op::OpIEqual:
    case Op::OpLogicalEqual:
      return OfBool(u[0] == u[1]);
    case Op::OpINotEqual:
    case Op::OpLogicalNotEqual:
      return OfBool(u[0] != u[1]);
    case Op::OpULessThan:
      return OfBool(u[0] < u[1]);
    case Op::OpULessThanEqual:
      return OfBool(u[0] <= u[1]);
    case Op::OpUGreaterThan:
      return OfBool(u[0] > u[1]);
    case Op::OpUGreaterThanEqual:
      return OfBool(u[0] >= u[1]);
    case Op::OpSLessThan:
      return OfBool(s[0] < s[1]);
    case Op::OpSLessThanEqual:
      return OfBool(s[0] <= s[1]);
    case Op::OpSGreaterThan:
      return OfBool(s[0] > s[1]);
    case Op::OpSGreaterThanEqual:
      return OfBool(s[0] >= s[1]);
    default:
      return std::nullopt;
  }
}

std::optional<Cell> Core(Op opcode, const Operands& in) {
  const auto& [u, s, width] = in;
  switch (opcode) {
    case Op::OpIAdd:
      return Of(u[0] + u[1]);
    case Op::OpISub:
      return Of(u[0] - u[1]);
    case Op::OpSNegate:
      return Of(0 - u[0]);
    case Op::OpIMul:
      return Of(u[0] * u[1]);
    case Op::OpUDiv:
      return u[1] != 0 ? Of(u[0] / u[1]) : Cell{};
    case Op::OpUMod:
      return u[1] != 0 ? Of(u[0] % u[1]) : Cell{};
    case Op::OpShiftLeftLogical:
      return u[1] < width ? Of(u[0] << u[1]) : Cell{};
    case Op::OpShiftRightLogical:
      return u[1] < width ? Of(u[0] >> u[1]) : Cell{};
    case Op::OpShiftRightArithmetic:
      return u[1] < width ? OfSigned(s[0] >> u[1]) : Cell{};
    case Op::OpBitwiseAnd:
    case Op::OpLogicalAnd:
      return Of(u[0] & u[1]);
    case Op::OpBitwiseOr:
    case Op::OpLogicalOr:
      return Of(u[0] | u[1]);
    case Op::OpBitwiseXor:
      return Of(u[0] ^ u[1]);
    case Op::OpNot:
    case Op::OpLogicalNot:
      return Of(~u[0]);
    case Op::OpBitcast:
    case Op::OpUConvert:
      return Of(u[0]);
    case Op::OpSConvert:
      return OfSigned(s[0]);
    case Op::OpConvertUToF:
      return OfFloat(static_cast<float>(u[0]));
    default:
      return Comparison(opcode, in);
  }
}

}  // namespace

int64_t SignExtend(uint64_t bits, uint32_t width) {
  const uint64_t sign = uint64_t{1} << (width - 1);
  return static_cast<int64_t>((bits ^ sign) - sign);
}

bool Module::ComputeComposite(const vulkan::Instruction& instruction,
                              std::vector<Cell>& registers) const {
  const vulkan::Words& operands = instruction.operands;
  const auto value = [&](uint32_t id) {
    return registers.data() + definitions_[id].first_cell;
  };
  const auto copy = [&](uint32_t id, Cell* to) {
    return std::copy_n(value(id), TypeOf(id).cells, to);
  };
  // Of the part that the literals after operand `composite` select.
  const auto offset = [&](size_t composite) {
    const Definition* type = &TypeOf(operands[composite]);
    uint32_t cell = 0;
    for (size_t i = composite + 1; i < operands.size(); ++i) {
      cell += CellOffset(*type, operands[i]);
      type = &definitions_[type->Part(operands[i])];
    }
    return cell;
  };
  Cell* result = value(instruction.result);
  const uint32_t cells = definitions_[instruction.type].cells;

  switch (instruction.opcode) {
    case Op::OpUndef:
      return true;
    case Op::OpCopyObject:
    case Op::OpCopyLogical:
      copy(operands[0], result);
      return true;
    case Op::OpCompositeConstruct: {
      // The validator does not count the parts of a specialized array.
      uint32_t given = 0;
      for (const uint32_t part : operands) given += TypeOf(part).cells;
      if (given != cells) return false;
      for (const uint32_t part : operands) result = copy(part, result);
      return true;
    }
    case Op::OpCompositeExtract:
      std::copy_n(value(operands[0]) + offset(0), cells, result);
      return true;
    case Op::OpCompositeInsert:
      copy(operands[1], result);
      copy(operands[0], result + offset(1));
      return true;
    case Op::OpVectorExtractDynamic: {
      const Cell index = *value(operands[1]);
      const bool valid =
          index.defined && index.bits < TypeOf(operands[0]).cells;
      *result = valid ? value(operands[0])[index.bits] : Cell{};
      return true;
    }
    case Op::OpVectorShuffle: {
      std::vector<Cell> both(TypeOf(operands[0]).cells +
                             TypeOf(operands[1]).cells);
      copy(operands[1], copy(operands[0], both.data()));
      for (size_t i = 2; i < operands.size(); ++i) {
        *result++ = operands[i] < both.size() ? both[operands[i]] : Cell{};
      }
      return true;
    }
    case Op::OpSelect:
      for (uint32_t i = 0; i < cells; ++i) {
        const Cell condition =
            value(operands[0])[i % TypeOf(operands[0]).cells];
        result[i] = condition.defined
                        ? value(operands[condition.bits != 0 ? 1 : 2])[i]
                        : Cell{};
      }
      return true;
    default:
      return false;
  }
}

bool Module::Compute(const vulkan::Instruction& instruction,
                     std::vector<Cell>& registers) const {
  if (instruction.type == 0) return false;
  if (ComputeComposite(instruction, registers)) return true;

  const vulkan::Words& operands = instruction.operands;
  const bool is_extended = instruction.opcode == Op::OpExtInst;
  const Definition& type = definitions_[instruction.type];
  const size_t first = is_extended ? 2 : 0;
  // Nothing comes of debug information.
  if (is_extended && type.cells == 0) return true;
  // Until the opcode is known, its operands may not be ids.
  const auto apply = [&](const Operands& in) {
    return is_extended ? Extended(operands[1], in)
                       : Core(instruction.opcode, in);
  };
  if (!apply({})) return false;

  for (uint32_t component = 0; component < type.cells; ++component) {
    Operands in;
    bool defined = true;
    in.width = type.width;
    for (size_t i = first; i < operands.size(); ++i) {
      const Cell cell =
          registers[definitions_[operands[i]].first_cell + component];
      defined &= cell.defined;
      in.u[i - first] = cell.bits;
      in.s[i - first] = SignExtend(cell.bits, TypeOf(operands[i]).width);
    }
    const Cell result = *apply(in);
    registers[definitions_[instruction.result].first_cell + component] = {
        result.bits & ~uint64_t{0} >> (64 - type.width),
        defined && result.defined};
  }
  return true;
}

}  // namespace spvdirect::fuzz
