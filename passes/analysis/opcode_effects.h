// The one table of what each instruction does to memory.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_OPCODE_EFFECTS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_OPCODE_EFFECTS_H_

#include "passes/ir/memory_operands.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

// What an instruction does besides using its pointer operands, in rising order.
enum class Behavior {
  kPure,        // The same operands give the same result anywhere.
  kRemovable,   // No side effect, but tied to its place, as a derivative is.
  kReadsImage,  // Removable, and sees device memory.
  kPlain,       // Must stay, and touches no other memory.
  kWritesImage,
  kSynchronizes,  // Others may change all that they can see. Also: unknown.
};

// What an instruction does with one pointer operand.
enum class PointerUse {
  kDerives,   // The result is traced back to it.
  kInspects,  // Accesses no memory, as OpArrayLength does not.
  kReads,
  kLocates,  // Needs the original object, as interpolation does.
  kWrites,
  kUpdates,
  kEscapes,
};

// Neither looks into a function that the instruction calls.
Behavior BehaviorOf(const ModuleIndex& module, const Instruction* inst);
PointerUse PointerUseOf(const ModuleIndex& module, const Use& use);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_OPCODE_EFFECTS_H_
