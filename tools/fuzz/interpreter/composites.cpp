// The instructions that only move bits, and keep undefined ones undefined.

#include <algorithm>

#include "tools/fuzz/interpreter/module.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;

// Lower components hold the lower bits.
void Regroup(const Cell* from, const Definition& from_type, Cell* to,
             const Definition& to_type) {
  const uint32_t step = std::min(from_type.width, to_type.width);
  std::fill_n(to, to_type.cells, Cell{0, true});
  for (uint32_t at = 0; at < to_type.cells * to_type.width; at += step) {
    const Cell& source = from[at / from_type.width];
    Cell& target = to[at / to_type.width];
    target.bits |= Truncate(source.bits >> at % from_type.width, step)
                   << at % to_type.width;
    target.defined &= source.defined;
  }
}

}  // namespace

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
    case Op::OpVectorInsertDynamic: {
      const Cell index = *value(operands[2]);
      copy(operands[0], result);
      if (index.defined && index.bits < cells) {
        result[index.bits] = *value(operands[1]);
      } else {
        std::fill_n(result, cells, Cell{});
      }
      return true;
    }
    case Op::OpBitcast:
      Regroup(value(operands[0]), TypeOf(operands[0]), result,
              definitions_[instruction.type]);
      return true;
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

}  // namespace spvdirect::fuzz
