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
// Where an earlier, equal instruction can stand in for one that is not a load.
enum class Reuse {
  kNever,
  // Its result depends on which invocations are active, as a derivative's does,
  // or it is a handle, which must be made in the block that uses it.
  kInBlock,
  kWhereDominated,
};
Reuse ReuseOf(const ModuleIndex& module, const Instruction* inst);

// Whether `inst` does no harm where the program would not have run it.
bool CanSpeculate(const ModuleIndex& module, const Instruction* inst);
// Whether some operands make the behaviour undefined, and not only the result.
bool MayTrap(spv::Op opcode);

PointerUse PointerUseOf(const ModuleIndex& module, const Use& use);

// GLSL's `shared` is coherent without a decoration, unless the Vulkan memory
// model is on. So a loop that holds such a load may be waiting for another
// invocation.
bool MayPollWorkgroupMemory(const ModuleIndex& module, const Instruction* inst);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_OPCODE_EFFECTS_H_
