#include "passes/ir/block_editing.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace spvdirect {
namespace {

using spv::Op;

void KillTerminator(Editor& editor, BasicBlock& block) {
  if (block.begin() == block.end() || !block.tail()->IsBlockTerminator())
    return;
  if (Instruction* merge = block.GetMergeInst()) editor.Kill(merge);
  editor.Kill(block.terminator());
}

std::unique_ptr<Instruction> NewSelectionMerge(Editor& editor, Id merge,
                                               uint32_t control = 0) {
  return editor.New(
      Op::OpSelectionMerge, 0,
      {IdOperand(merge), {SPV_OPERAND_TYPE_SELECTION_CONTROL, {control}}});
}

// Where the merge block of `header` branches if it cannot run; 0 for nowhere. A
// continue construct may have no dead end, so there it leads on to the back
// edge.
Id SuccessorOfDeadMerge(const Block& header) {
  const Block* parent = header.parent;
  if (parent == nullptr || !header.in_continue) return 0;
  const bool ends_iteration =
      parent->continue_target && parent->continue_target <= &header;
  return ends_iteration ? parent->id() : parent->merge->id();
}

// Returns false if `block` had that form already.
bool ReduceToTerminator(Editor& editor, BasicBlock& block, Id successor) {
  const Instruction& first = *block.begin();
  if (successor ? first.opcode() == Op::OpBranch && In(&first, 0) == successor
                : first.opcode() == Op::OpUnreachable) {
    return false;
  }
  while (block.begin() != block.end()) editor.Kill(&*block.tail());
  editor.Append(successor ? editor.New(Op::OpBranch, 0, {IdOperand(successor)})
                          : editor.New(Op::OpUnreachable, 0, {}),
                block);
  return true;
}

bool KillDeadBlocks(Editor& editor, const ControlFlow& flow) {
  // For each dead block that a live header names, its successor.
  IdMap<Id> kept;
  for (const Block& header : flow.blocks()) {
    if (!header.reachable || !header.merge) continue;
    if (!header.merge->reachable && !kept.Find(header.merge->id())) {
      kept[header.merge->id()] = SuccessorOfDeadMerge(header);
    }
    if (header.continue_target && !header.continue_target->reachable) {
      kept[header.continue_target->id()] = header.id();
    }
  }
  bool changed = false;
  for (const Block& block : flow.blocks()) {
    if (block.reachable) continue;
    if (const Id* successor = kept.Find(block.id())) {
      changed |= ReduceToTerminator(editor, *block.code, *successor);
    } else {
      editor.Kill(*block.code);
      changed = true;
    }
  }
  return changed;
}

// An OpUndef may have stood in a dead block.
bool WasDeleted(const ModuleIndex& module, Id value) {
  return module.IsUndefined(value) && !module.Def(value)->IsInAList();
}

// An edge that is new, or cannot run, brings an undefined value.
bool RepairPhis(Editor& editor, const Block& block) {
  bool changed = false;
  const size_t count =
      block.predecessors.size() + block.dead_predecessors.size();
  for (Instruction* phi = &*block.code->begin(); phi->opcode() == Op::OpPhi;
       phi = phi->NextNode()) {
    IdMap<Id> value_from(count);
    for (uint32_t i = 0; i < phi->NumInOperands(); i += 2)
      value_from[In(phi, i + 1)] = In(phi, i);
    bool is_right = phi->NumInOperands() == 2 * count;
    std::vector<Id> operands;
    for (const auto* sources :
         {&block.predecessors, &block.dead_predecessors}) {
      for (const Block* from : *sources) {
        Id value = value_from.Get(from->id());
        if (value == 0 ||
            (!from->reachable && !editor.module().IsUndefined(value)) ||
            WasDeleted(editor.module(), value)) {
          value = editor.declarations().Undefined(phi->type_id());
          is_right = false;
        }
        operands.insert(operands.end(), {value, from->id()});
      }
    }
    if (!is_right) editor.SetOperands(phi, IdOperands(operands));
    changed |= !is_right;
  }
  return changed;
}

}  // namespace

Instruction* AfterPhis(BasicBlock& block) { return SkipPhis(&*block.begin()); }

Instruction* SkipPhis(Instruction* inst) {
  while (inst->opcode() == Op::OpPhi) inst = inst->NextNode();
  return inst;
}

void SetBranch(Editor& editor, BasicBlock& block, Id target) {
  if (block.begin() == block.end() || !block.tail()->IsBlockTerminator()) {
    editor.Append(editor.New(Op::OpBranch, 0, {IdOperand(target)}), block);
    return;
  }
  if (Instruction* merge = block.GetMergeInst()) editor.Kill(merge);
  editor.Morph(block.terminator(), Op::OpBranch, {IdOperand(target)});
}

void SetIf(Editor& editor, BasicBlock& block, Id condition, Id if_true,
           Id if_false, Id merge, uint32_t control) {
  SetBranch(editor, block, merge);
  Instruction* branch = block.terminator();
  editor.Morph(branch, Op::OpBranchConditional,
               IdOperands({condition, if_true, if_false}));
  editor.Insert(NewSelectionMerge(editor, merge, control), branch);
}

void SetBreakableScope(Editor& editor, BasicBlock& block, Id body, Id merge) {
  Declarations& declarations = editor.declarations();
  KillTerminator(editor, block);
  editor.Append(NewSelectionMerge(editor, merge), block);
  editor.Append(
      editor.New(
          Op::OpSwitch, 0,
          IdOperands({declarations.Integer(declarations.Unsigned(), 0), body})),
      block);
}

void Retarget(Editor& editor, BasicBlock& block, Id from, Id to) {
  Instruction* branch = block.terminator();
  ForEachIdOperand(branch, [&](uint32_t i, Id id) {
    if (id == from) editor.SetOperand(branch, i, to);
  });
}

void ReplacePhiParent(Editor& editor, Id from, Id to) {
  for (const Use& use : editor.module().Uses(from)) {
    if (use.user->opcode() == Op::OpPhi)
      editor.SetOperand(use.user, use.operand, to);
  }
}

BasicBlock& SplitBlock(Editor& editor, BasicBlock& block, Instruction* first) {
  BasicBlock& rest = editor.AddBlock(*block.GetParent(), editor.NewId());
  for (Instruction* next = first; next != nullptr;) {
    Instruction* inst = std::exchange(next, next->NextNode());
    if (inst->opcode() != Op::OpVariable &&
        !editor.module().IsDebug(inst, kDebugFunctionDefinition)) {
      editor.MoveToEnd(inst, rest);
    }
  }
  ReplacePhiParent(editor, block.id(), rest.id());
  SetBranch(editor, block, rest.id());
  return rest;
}

BasicBlock& SplitLoopHeader(Editor& editor, BasicBlock& header) {
  Instruction* merge = header.GetLoopMergeInst();
  BasicBlock& body = SplitBlock(editor, header, AfterPhis(header));
  editor.MoveBefore(merge, header.terminator());
  if (In(merge, 1) == header.id()) editor.SetOperand(merge, 1, body.id());
  // A loop's header may branch two ways into the loop, but no other block may
  // without a merge instruction.
  Instruction* branch = body.terminator();
  const auto stays = [&](uint32_t i) {
    const Id target = In(branch, i);
    return target != In(merge, 0) && target != In(merge, 1) &&
           target != header.id();
  };
  if (branch->opcode() == Op::OpBranchConditional && stays(1) && stays(2)) {
    BasicBlock& unreachable =
        editor.AddBlock(*header.GetParent(), editor.NewId());
    editor.Append(editor.New(Op::OpUnreachable, 0, {}), unreachable);
    editor.InsertAsIs(NewSelectionMerge(editor, unreachable.id()), branch);
  }
  return body;
}

bool PutPhisFirst(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  if (!module.has_debug_set()) return false;
  bool changed = false;
  for (BasicBlock& block : function) {
    Instruction* first_debug = nullptr;
    for (auto next = block.begin();
         next->opcode() == spv::Op::OpPhi || module.IsDebug(&*next);) {
      Instruction* inst = &*next;
      ++next;
      if (inst->opcode() != spv::Op::OpPhi) {
        if (!first_debug) first_debug = inst;
      } else if (first_debug) {
        editor.MoveBefore(inst, first_debug);
        changed = true;
      }
    }
  }
  return changed;
}

bool RemoveUnreachableBlocks(Editor& editor, Function& function) {
  if (function.end() - function.begin() == 1) return false;
  std::optional<ControlFlow> flow(std::in_place, function);
  bool changed = KillDeadBlocks(editor, *flow);
  if (changed) {
    editor.RemoveKilledBlocks(function);
    flow.emplace(function);
  }
  for (const Block& block : flow->blocks())
    changed |= RepairPhis(editor, block);
  editor.SortBlocks(function, *flow);
  return changed;
}

}  // namespace spvdirect
