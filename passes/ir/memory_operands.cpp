#include "passes/ir/memory_operands.h"

#include <algorithm>

namespace spvdirect {

using spv::Op;

// An OpCopyMemory has up to two sets of memory operands.
bool HasVolatileOperands(const Instruction* inst) {
  for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
    const spv_operand_type_t type = inst->GetInOperand(i).type;
    if ((type == SPV_OPERAND_TYPE_MEMORY_ACCESS ||
         type == SPV_OPERAND_TYPE_OPTIONAL_MEMORY_ACCESS) &&
        MemoryOperands{In(inst, i) & ~uint32_t(spv::MemoryAccessMask::Aligned)}
            .is_volatile()) {
      return true;
    }
  }
  return false;
}

bool MemoryOperands::is_volatile() const {
  using Mask = spv::MemoryAccessMask;
  return mask &
         ~(uint32_t(Mask::Nontemporal) | uint32_t(Mask::NonPrivatePointer));
}

MemoryOperands MemoryOperandsOf(const Instruction* access) {
  const uint32_t first = access->opcode() == Op::OpLoad ? 1 : 2;
  if (access->NumInOperands() <= first) return {};
  constexpr auto kAligned = uint32_t(spv::MemoryAccessMask::Aligned);
  const uint32_t mask = In(access, first);
  // Older validators accept Aligned 0, but not its absence.
  return {mask & ~kAligned,
          mask & kAligned ? std::max(In(access, first + 1), 1U) : 0};
}

}  // namespace spvdirect
