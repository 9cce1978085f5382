// Reads the memory operands of loads and stores.

#ifndef SPIRV_DIRECT_PASSES_IR_MEMORY_OPERANDS_H_
#define SPIRV_DIRECT_PASSES_IR_MEMORY_OPERANDS_H_

#include "passes/ir/module_index.h"

namespace spvdirect {

// The memory operands of an OpLoad or OpStore that a moved access takes along.
struct MemoryOperands {
  uint32_t mask = 0;  // Without Aligned.
  uint32_t alignment = 0;

  // Volatile, or part of a synchronization.
  bool is_volatile() const;
};
MemoryOperands MemoryOperandsOf(const Instruction* access);
// Of a load, a store or an OpCopyMemory.
bool HasVolatileOperands(const Instruction* inst);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_MEMORY_OPERANDS_H_
