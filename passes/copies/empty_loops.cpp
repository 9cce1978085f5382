// Deletes counted loops that have no effect, such as one that filled a copy
// which has since been removed.

#include <algorithm>
#include <cassert>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/copies/rewrites.h"

namespace spvdirect {
namespace {

using spv::Op;

bool IsDeadAfterLoop(CopyAnalysis& analysis, const Access& store,
                     const Block* header) {
  const Id root = store.path.root;
  if (analysis.module.OpcodeOf(root) != Op::OpVariable ||
      !analysis.accesses.IsLocal(root)) {
    return false;
  }
  const Web* web = analysis.LivenessOf(root).WebOf(&store);
  return !web || std::all_of(web->accesses.begin(), web->accesses.end(),
                             [&](const Access* access) {
                               return access->writes ||
                                      header->Encloses(access->point);
                             });
}

bool HasNoEffectOutside(CopyAnalysis& analysis, Instruction* inst,
                        const Block* header) {
  const ModuleIndex& module = analysis.module;
  if (module.IsDebug(inst) || inst->IsBranch() ||
      inst->opcode() == Op::OpLoopMerge ||
      inst->opcode() == Op::OpSelectionMerge) {
    return true;
  }
  const Access* access = analysis.accesses.Of(inst);
  if (access && access->writes) {
    return IsDeadAfterLoop(analysis, *access, header);
  }
  if (BehaviorOf(module, inst) > Behavior::kReadsImage ||
      (access && analysis.accesses.IsVolatile(*access))) {
    return false;
  }
  return module.AllUses(inst->result_id(), [&](const Use& use) {
    return header->Encloses(analysis.flow.PointOf(use.user));
  });
}

bool IsEmpty(CopyAnalysis& analysis, const Block* header) {
  const ControlFlow& flow = analysis.flow;
  if (flow.At(header->merge->begin)->opcode() == Op::OpPhi ||
      !header->merge->dead_predecessors.empty()) {
    return false;
  }
  for (const Block* block = header; block < header->merge; ++block) {
    if (!block->reachable || !block->dead_predecessors.empty()) return false;
    const CountedLoop* loop = block->latch ? analysis.loops.Of(block) : nullptr;
    if (block->latch && (!loop || !loop->single_exit)) return false;
    for (Point at = block->begin; at <= block->last; ++at) {
      if (!HasNoEffectOutside(analysis, flow.At(at), header)) return false;
    }
  }
  return true;
}

void Drop(Editor& editor, const Block* header) {
  assert(header->latch && header < header->merge);
  for (const Block* block = header->merge - 1; block != header; --block)
    editor.Kill(*block->code);
  BasicBlock& code = *header->code;
  while (code.begin() != code.end()) editor.Kill(&*code.tail());
  editor.Append(
      editor.New(Op::OpBranch, 0, {IdOperand(header->merge->code->id())}),
      code);
}

}  // namespace

bool DropEmptyLoops(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  Editor& editor = workspace.editor;
  std::vector<const Block*> empty;
  for (const Block& block : analysis.flow.blocks()) {
    if (block.latch &&
        (empty.empty() || !empty.back()->Encloses(block.begin)) &&
        IsEmpty(analysis, &block)) {
      empty.push_back(&block);
    }
  }
  for (const Block* header : empty) {
    Fired(Rewrite::kDropEmptyLoop);
    Drop(editor, header);
  }
  if (!empty.empty()) editor.RemoveKilledBlocks(analysis.function);
  return !empty.empty();
}

}  // namespace spvdirect
