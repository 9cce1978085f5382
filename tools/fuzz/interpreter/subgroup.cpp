#include "tools/fuzz/interpreter/subgroup.h"

#include <algorithm>
#include <optional>

#include "tools/fuzz/interpreter/components.h"

namespace spvdirect::fuzz {
namespace {

using spv::GroupOperation;
using spv::Op;

// Adds the operand of `lane` to what the lower lanes gave.
std::optional<uint64_t> Accumulate(Op opcode, uint64_t total, uint64_t operand,
                                   uint32_t lane) {
  switch (opcode) {
    case Op::OpGroupNonUniformIAdd:
      return total + operand;
    case Op::OpGroupNonUniformBitwiseXor:
      return total ^ operand;
    case Op::OpGroupNonUniformAny:
      return total | operand;
    case Op::OpGroupNonUniformAll:
      return total & operand;
    case Op::OpGroupNonUniformBallot:
      return total | operand << lane;
    default:
      return std::nullopt;
  }
}

}  // namespace

bool IsSubgroupOperation(Op opcode) {
  return opcode >= Op::OpGroupNonUniformElect &&
         opcode <= Op::OpGroupNonUniformQuadSwap;
}

bool RunSubgroupOperation(const Module& module,
                          const vulkan::Instruction& instruction,
                          const ActiveRegisters& active) {
  const Op opcode = instruction.opcode;
  const Definition& type = module[instruction.type];
  const auto operand = [&](uint32_t lane) {
    return &(*active.at(lane))[module[instruction.operands.back()].first_cell];
  };
  const auto result = [&](uint32_t lane) {
    return &(*active.at(lane))[module[instruction.result].first_cell];
  };
  const uint32_t first = active.begin()->first;
  if (opcode == Op::OpGroupNonUniformElect ||
      opcode == Op::OpGroupNonUniformBroadcastFirst) {
    for (const auto& [lane, registers] : active) {
      if (opcode == Op::OpGroupNonUniformElect) {
        *result(lane) = OfBool(lane == first);
      } else {
        std::copy_n(operand(first), type.cells, result(lane));
      }
    }
    return true;
  }

  // The operands are {scope, value} or {scope, operation, value}.
  if (!Accumulate(opcode, 0, 0, 0) || instruction.operands.size() > 3 ||
      module.TypeOf(instruction.operands.back()).cells != 1) {
    return false;
  }
  const GroupOperation operation = instruction.operands.size() == 3
                                       ? GroupOperation(instruction.operands[1])
                                       : GroupOperation::Reduce;
  Cell total = OfBool(opcode == Op::OpGroupNonUniformAll);
  for (const auto& [lane, registers] : active) {
    const Cell before = total;
    total = {
        Truncate(*Accumulate(opcode, total.bits, operand(lane)->bits, lane),
                 type.width),
        total.defined && operand(lane)->defined};
    // A ballot has three more words.
    std::fill_n(result(lane), type.cells, Of(0));
    *result(lane) = operation == GroupOperation::ExclusiveScan ? before : total;
  }
  if (operation == GroupOperation::Reduce) {
    for (const auto& [lane, registers] : active) *result(lane) = total;
  }
  return true;
}

}  // namespace spvdirect::fuzz
