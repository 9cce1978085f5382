// Splits, copies and reconnects blocks. After edges have changed, a pass calls
// RemoveUnreachableBlocks, which also repairs the phis.

#ifndef SPIRV_DIRECT_PASSES_IR_BLOCK_EDITING_H_
#define SPIRV_DIRECT_PASSES_IR_BLOCK_EDITING_H_

#include "passes/ir/control_flow.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// The first instruction of `block` that is no phi.
Instruction* AfterPhis(BasicBlock& block);
// `inst`, or if that is a phi, the first instruction after it that is none.
Instruction* SkipPhis(Instruction* inst);

// OpenCL.DebugInfo.100 may stand among the phis of a block. Moves it behind
// them, so that the phis end at the first other instruction. Returns whether
// any moved.
bool PutPhisFirst(Editor& editor, Function& function);

// Ends `block` with a branch, in place of its terminator and merge instruction.
void SetBranch(Editor& editor, BasicBlock& block, Id target);

// Makes `block`, which has a terminator, the header of an if.
void SetIf(Editor& editor, BasicBlock& block, Id condition, Id if_true,
           Id if_false, Id merge, uint32_t control = 0);

// Makes `block` the header of a switch that has only a default. A branch to
// `merge` is then a break, from any depth of ifs.
void SetBreakableScope(Editor& editor, BasicBlock& block, Id body, Id merge);

// Makes the terminator of `block` go to `to` wherever it went to `from`.
void Retarget(Editor& editor, BasicBlock& block, Id from, Id to);

// Makes each phi that names `from` as a parent name `to`.
void ReplacePhiParent(Editor& editor, Id from, Id to);

// Moves `first` and the rest of `block` to a new block, which `block` then
// branches to. What must stand in the entry block stays.
BasicBlock& SplitBlock(Editor& editor, BasicBlock& block, Instruction* first);

// Leaves only the phis and the OpLoopMerge in a loop's header, and returns the
// block with the rest.
BasicBlock& SplitLoopHeader(Editor& editor, BasicBlock& header);

// Deletes the blocks that cannot run, makes each phi match the predecessors of
// its block, and sorts the blocks. A merge block or continue target that cannot
// run stays, with only a terminator. Returns whether anything but the order
// changed.
bool RemoveUnreachableBlocks(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_BLOCK_EDITING_H_
