#include "passes/scalar/dead_instructions.h"

#include <unordered_map>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/debug_info.h"
#include "passes/scalar/live_components.h"

namespace spvdirect {
namespace {

using spv::Op;

class LiveCode {
 public:
  LiveCode(const ModuleFacts& facts, const OwnVariables& own,
           Function& function, const ControlFlow& flow,
           UndefinedStores undefined_stores)
      : facts_(facts),
        module_(facts.module),
        flow_(flow),
        live_(flow.end()),
        branches_of_(flow.blocks().size()) {
    for (const Block& block : flow.blocks()) {
      if (block.parent && !block.merge)
        branches_of_[flow.IndexOf(block.parent)].push_back(&block);
    }
    std::vector<Point> roots;
    for (Point at = 0; at < flow.end(); ++at) {
      const Instruction* inst = flow.At(at);
      if (inst->opcode() == Op::OpStore && !HasVolatileOperands(inst)) {
        const Id root = RootOf(In(inst, 0));
        if (own.Contains(function, root)) {
          if (undefined_stores == UndefinedStores::kKeep ||
              !module_.IsUndefined(In(inst, 1)))
            stores_to_[root].push_back(at);
          continue;
        }
      }
      const Block& block = *flow.BlockAt(at);
      if (HasEffect(inst, block)) roots.push_back(at);
      if (block.loop && MayPollWorkgroupMemory(module_, inst))
        roots.push_back(block.loop->last);
    }
    for (Point at : roots) Mark(at, kAllComponents);
    while (!work_.empty()) {
      const Point at = work_.back();
      work_.pop_back();
      Visit(at);
    }
  }

  Components At(Point at) const { return live_[at]; }

 private:
  Id RootOf(Id pointer) const {
    while (IsAccessChain(module_.OpcodeOf(pointer)))
      pointer = In(module_.Def(pointer), 0);
    return pointer;
  }

  bool HasEffect(const Instruction* inst, const Block& block) const {
    if (inst->IsBranch())
      return block.merge ? !block.merge->reachable : !block.parent;
    if (inst->IsBlockTerminator()) return block.reachable;
    if (inst->opcode() == Op::OpLoopMerge ||
        inst->opcode() == Op::OpSelectionMerge || module_.IsDebug(inst))
      return false;
    return BehaviorOf(module_, inst) > Behavior::kReadsImage ||
           (inst->opcode() == Op::OpLoad &&
            facts_.aliasing.IsVolatile(TracePointer(module_, In(inst, 0))));
  }

  void Mark(Point at, Components components) {
    if ((components & ~live_[at]) == 0) return;
    live_[at] |= components;
    work_.push_back(at);
  }

  void MarkBranches(const std::vector<const Block*>& blocks) {
    for (const Block* block : blocks) Mark(block->last, kAllComponents);
  }

  // A construct is live if its header's branch is.
  void Visit(Point at) {
    const Instruction* inst = flow_.At(at);
    const Block& block = *flow_.BlockAt(at);
    if (block.continue_target) Mark(block.last, kAllComponents);
    if (block.parent) Mark(block.parent->last, kAllComponents);
    if (inst->opcode() == Op::OpPhi && phis_seen_[block.id()]++ == 0)
      MarkBranches(block.predecessors);
    if (at == block.last && block.merge) {
      Mark(at - 1, kAllComponents);
      MarkBranches(branches_of_[flow_.IndexOf(&block)]);
      MarkBranches(block.merge->predecessors);
      if (block.continue_target)
        MarkBranches(block.continue_target->predecessors);
      if (block.is_switch()) {
        for (const Block* target : block.successors)
          MarkBranches(target->predecessors);
      }
    }
    ForEachIdOperand(inst, [&](uint32_t operand, Id id) {
      const Instruction* def = module_.Def(id);
      if (def == nullptr || def->type_id() == 0) return;
      if (operand != 0 ||
          (inst->opcode() != Op::OpStore && !IsAccessChain(inst->opcode())))
        MarkStoresSeenThrough(def);
      if (flow_.Contains(def))
        Mark(flow_.PointOf(def), NeededOf(module_, inst, operand, live_[at]));
    });
  }

  void MarkStoresSeenThrough(const Instruction* pointer) {
    if (stores_to_.empty() || !module_.type(pointer->type_id()).is_pointer())
      return;
    if (const auto stores = stores_to_.extract(RootOf(pointer->result_id()))) {
      for (Point store : stores.mapped()) Mark(store, kAllComponents);
    }
  }

  const ModuleFacts& facts_;
  const ModuleIndex& module_;
  const ControlFlow& flow_;
  std::vector<Components> live_;  // For each point.
  std::vector<Point> work_;
  // For each header, the blocks directly in its construct that head none
  // themselves.
  std::vector<std::vector<const Block*>> branches_of_;
  std::unordered_map<Id, std::vector<Point>>
      stores_to_;  // Of variables not yet seen to be read.
  IdMap<uint32_t> phis_seen_;
};

// `inst` is live, but may not need all of its operands.
bool DropUnneededOperands(Editor& editor, Instruction* inst, Components live) {
  const ModuleIndex& module = editor.module();
  const Op opcode = inst->opcode();
  if (opcode != Op::OpCompositeInsert && opcode != Op::OpCompositeConstruct &&
      opcode != Op::OpVectorShuffle)
    return false;
  if (opcode == Op::OpCompositeInsert && NeededOf(module, inst, 0, live) == 0) {
    Fired(Rewrite::kDropDeadComponent);
    // A debugger would see the old part.
    DropDebugUses(editor, inst);
    editor.Replace(inst->result_id(), In(inst, 1));
    editor.Kill(inst);
    return true;
  }
  bool changed = false;
  ForEachIdOperand(inst, [&](uint32_t operand, Id id) {
    if (module.IsConstant(id) || NeededOf(module, inst, operand, live) != 0)
      return;
    const bool has_twin =
        opcode == Op::OpVectorShuffle &&
        module.TypeOf(In(inst, 1 - operand)) == module.TypeOf(id) &&
        NeededOf(module, inst, 1 - operand, live) != 0;
    const Id unused = has_twin
                          ? In(inst, 1 - operand)
                          : editor.declarations().Undefined(module.TypeOf(id));
    if (unused == id) return;
    Fired(Rewrite::kDropDeadComponent);
    editor.SetOperand(inst, operand, unused);
    changed = true;
  });
  return changed;
}

}  // namespace

bool DeleteDeadInstructions(Editor& editor, const ModuleFacts& facts,
                            const OwnVariables& own, Function& function,
                            UndefinedStores undefined_stores) {
  const ModuleIndex& module = editor.module();
  const ControlFlow flow(function);
  const LiveCode liveness(facts, own, function, flow, undefined_stores);
  bool changed = false;
  std::vector<const Block*> dead_headers;
  // Backwards, so that a deleted load can still tell a debugger where its value
  // is.
  for (Point at = flow.end(); at-- > 0;) {
    Instruction* inst = flow.At(at);
    const Block& block = *flow.BlockAt(at);
    if (!inst->IsInAList() || module.IsDebug(inst) ||
        (block.merge && at == block.last - 1))
      continue;
    if (at == block.last) {
      const bool is_outermost =
          !block.parent || liveness.At(block.parent->last);
      if (block.merge && !liveness.At(at) && is_outermost)
        dead_headers.push_back(&block);
    } else if (liveness.At(at)) {
      changed |= DropUnneededOperands(editor, inst, liveness.At(at));
    } else {
      if (inst->opcode() == Op::OpStore && !module.IsUndefined(In(inst, 1)))
        DescribeStoredValue(editor, inst);
      editor.Kill(inst);
      changed = true;
    }
  }
  for (const Block* header : dead_headers) {
    Fired(Rewrite::kDropDeadConstruct);
    SetBranch(editor, *header->code, header->merge->id());
  }
  if (!dead_headers.empty()) RemoveUnreachableBlocks(editor, function);
  return changed || !dead_headers.empty();
}

}  // namespace spvdirect
