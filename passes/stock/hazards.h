// What in a module makes a stock pass go wrong, where no guard can hide it.

#ifndef SPIRV_DIRECT_PASSES_STOCK_HAZARDS_H_
#define SPIRV_DIRECT_PASSES_STOCK_HAZARDS_H_

#include <vector>

#include "passes/ir/module_index.h"

namespace spvdirect {

// A tree of calls can grow without bound when it is inlined.
constexpr uint64_t kMaxInlinedInstructions = 200000;
bool InliningExplodes(const ModuleIndex& module);

// Inlining drops a Volatile or Coherent that only a parameter has, and warns of
// an early return. Returns such functions, unless they are marked DontInline.
std::vector<Function*> FunctionsNotToInline(const ModuleIndex& module);

// Merging returns makes phis of results, and of what is used after its loop or
// switch. No phi may be of a texture, and a pointer loses its NonUniform.
bool MergingReturnsMergesHandles(IRContext& context);

// Single-store elimination crashes on an imported function.
bool IsLinked(IRContext& context);

// Private-to-local takes an exported variable for its own, and makes one that
// a function keeps between calls a local of that function.
bool PrivateOutlivesFunction(IRContext& context);

// The SSA rewrite mistakes a load through a loaded pointer for that pointer.
bool KeepsPointersInVariables(IRContext& context);

// The memory passes crash on an access straight through one.
bool HasUndefinedPointer(IRContext& context);

// Constant propagation compares only the low word of a switch's selector.
bool HasWideSwitch(IRContext& context);

// Dead-insert elimination does not see that an insert into an array uses the
// inserts which built its element.
bool InsertsBuiltValueIntoArray(IRContext& context);

// If-conversion takes each way into a merge block to belong to one arm.
bool HasArmsThatMeetEarly(IRContext& context);

// Reducing a load's size moves each extract up to the load, past any test of
// a specialized length.
bool ExtractsPastEndOfLoad(IRContext& context);

// Converting these would make an extract or insert that a smaller specialized
// length leaves out of bounds. Mesa refuses one even where it does not run.
std::vector<Instruction*> LocalChainsPastEnd(IRContext& context);

struct VolatileLoads {
  bool of_input = false;      // Value numbering takes any two to be equal.
  bool of_composite = false;  // Reducing its size drops its memory operands.
};
VolatileLoads FindVolatileLoads(const ModuleIndex& module);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_HAZARDS_H_
