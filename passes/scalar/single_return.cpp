#include "passes/scalar/single_return.h"

#include <algorithm>
#include <map>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/universal_limits.h"
#include "passes/scalar/escaping_values.h"

namespace spvdirect {
namespace {

using spv::Op;

// Each nested return adds a level to all the code after it.
constexpr size_t kMaxNestedReturns = 32;

bool IsBreakable(const Block& header) {
  return header.merge && !header.is_if();
}

const Block* BreakableAround(const Block& block) {
  const Block* header = block.parent;
  while (header && !IsBreakable(*header)) header = header->parent;
  return header;
}

class ReturnMerger {
 public:
  ReturnMerger(Editor& editor, Function& function)
      : editor_(editor),
        module_(editor.module()),
        function_(function),
        flow_(function),
        temporaries_(editor, function) {
    for (const Block& block : flow_.blocks()) {
      depth_ = std::max(depth_, block.depth);
      if (!block.terminator()->IsReturn()) continue;
      returns_.push_back(&block);
      const Block* header = block.parent;
      while (header && exit_of_.emplace(header, nullptr).second)
        header = header->parent;
    }
  }

  bool Run() {
    if (returns_.size() <= 1 && exit_of_.empty()) return true;
    const Type& result = module_.type(function_.type_id());
    const bool has_result = result.opcode != Op::OpTypeVoid;
    if ((has_result && (result.holds_resource ? result.depth == 0
                                              : result.holds_storage_only)) ||
        result.depth >= kMaxTypeDepth - 1 ||
        depth_ + kMaxNestedReturns >= kMaxConstructDepth) {
      return false;
    }
    const Block* blocks = flow_.blocks().data();
    EscapingValues escaping(
        module_, flow_, blocks, blocks + flow_.blocks().size(),
        [this](const Block& block) { return ScopeOf(block); });
    if (!escaping.can_demote()) return false;
    escaping.Demote(editor_, temporaries_);
    if (has_result) result_ = temporaries_.Add(function_.type_id());
    if (CanNest()) {
      Nest();
    } else {
      BreakOut();
    }
    temporaries_.Promote();
    return true;
  }

 private:
  // The innermost loop or switch around `block` that holds a return.
  const Block* ScopeOf(const Block& block) const {
    const Block* header =
        block.continue_target ? &block : BreakableAround(block);
    while (header && !exit_of_.count(header)) header = BreakableAround(*header);
    return header;
  }

  // All the code after each if must be able to move into one of its arms.
  bool CanNest() const {
    return exit_of_.size() <= kMaxNestedReturns &&
           std::all_of(exit_of_.begin(), exit_of_.end(), [](const auto& entry) {
             const Block& header = *entry.first;
             const auto& sources = header.merge->predecessors;
             return header.is_if() && header.successors.size() == 2 &&
                    header.merge->dead_predecessors.empty() &&
                    header.merge->frontier.empty() &&
                    !header.merge->is_continue_target &&
                    (sources.empty() ||
                     (sources.size() == 1 &&
                      (sources[0] == &header ||
                       sources[0]->terminator()->opcode() == Op::OpBranch)));
           });
  }

  BasicBlock& NewBlock() {
    return editor_.AddBlock(function_, editor_.NewId());
  }

  void EndWithReturn(BasicBlock& block) {
    Instruction* end = editor_.Append(editor_.New(Op::OpReturn, 0, {}), block);
    if (result_)
      editor_.Morph(end, Op::OpReturnValue,
                    {IdOperand(Builder(editor_, end).Load(result_))});
  }

  void ReplaceReturn(const Block& block, Id target) {
    if (result_)
      Builder(editor_, block.terminator())
          .Store(result_, In(block.terminator(), 0));
    SetBranch(editor_, *block.code, target);
  }

  // The ifs that hold returns form a tree, with the returns as its leaves. Each
  // gets a new merge block, and its old one becomes a part of an arm.
  void Nest() {
    Fired(Rewrite::kNestReturns);
    const auto exit_above = [&](const Block& block) -> BasicBlock* {
      for (const Block* header = block.dominator; header;
           header = header->dominator) {
        if (exit_of_.count(header)) return exit_of_[header];
      }
      return nullptr;
    };
    for (auto& [header, exit] : exit_of_) {
      exit = &NewBlock();
      editor_.SetOperand(header->code->GetMergeInst(), 0, exit->id());
      if (const BasicBlock* outer = exit_above(*header)) {
        SetBranch(editor_, *exit, outer->id());
      } else {
        EndWithReturn(*exit);
      }
    }
    for (const Block* block : returns_)
      ReplaceReturn(*block, exit_above(*block)->id());
  }

  void BreakOut() {
    Fired(Rewrite::kBreakOutOfReturns);
    Declarations& declarations = editor_.declarations();
    BasicBlock& end = NewBlock();
    EndWithReturn(end);
    const auto exit_around = [&](const Block& block) {
      const Block* header = BreakableAround(block);
      return header ? exit_of_[header]->id() : end.id();
    };
    Id has_returned = 0;
    // Outer constructs come first.
    for (auto& [header, exit] : exit_of_) {
      if (!IsBreakable(*header)) continue;
      if (has_returned == 0)
        has_returned = temporaries_.Add(declarations.Bool());
      exit = &InsertBeforeMerge(*header);
      Instruction* branch = exit->terminator();
      editor_.Morph(branch, Op::OpBranchConditional,
                    IdOperands({Builder(editor_, branch).Load(has_returned),
                                exit_around(*header), header->merge->id()}));
    }
    for (const Block* block : returns_) {
      if (BreakableAround(*block))
        Builder(editor_, block->terminator())
            .Store(has_returned, declarations.Boolean(true));
      ReplaceReturn(*block, exit_around(*block));
    }
    BasicBlock& entry = *function_.begin();
    BasicBlock& body = SplitBlock(editor_, entry, AfterVariables(function_));
    SetBreakableScope(editor_, entry, body.id(), end.id());
    if (has_returned)
      Builder(editor_, entry.terminator())
          .Store(has_returned, declarations.Boolean(false));
  }

  // Gives `header` a new merge block, which branches to the old one.
  BasicBlock& InsertBeforeMerge(const Block& header) {
    const Block& merge = *header.merge;
    BasicBlock& exit = NewBlock();
    SetBranch(editor_, exit, merge.id());
    editor_.SetOperand(header.code->GetMergeInst(), 0, exit.id());
    const auto is_inside = [&](const Block* from) {
      return header.Encloses(from->begin);
    };
    for (const auto* sources :
         {&merge.predecessors, &merge.dead_predecessors}) {
      for (const Block* from : *sources) {
        if (is_inside(from))
          Retarget(editor_, *from->code, merge.id(), exit.id());
      }
    }
    for (Instruction* phi = &*merge.code->begin(); phi->opcode() == Op::OpPhi;
         phi = phi->NextNode()) {
      std::vector<Id> inside;
      std::vector<Id> outside;
      for (uint32_t i = 0; i < phi->NumInOperands(); i += 2) {
        std::vector<Id>& side =
            is_inside(flow_.BlockOf(In(phi, i + 1))) ? inside : outside;
        side.insert(side.end(), {In(phi, i), In(phi, i + 1)});
      }
      const Instruction* joined = editor_.InsertAsIs(
          editor_.New(Op::OpPhi, phi->type_id(), IdOperands(inside)),
          &*exit.begin());
      outside.insert(outside.end(), {joined->result_id(), exit.id()});
      editor_.SetOperands(phi, IdOperands(outside));
    }
    return exit;
  }

  Editor& editor_;
  const ModuleIndex& module_;
  Function& function_;
  const ControlFlow flow_;
  Temporaries temporaries_;
  uint32_t depth_ = 0;
  std::vector<const Block*> returns_;
  // The headers of the constructs that hold a return, and their new merge
  // blocks.
  std::map<const Block*, BasicBlock*> exit_of_;
  Id result_ = 0;
};

}  // namespace

bool MakeSingleReturn(Editor& editor, Function& function) {
  return ReturnMerger(editor, function).Run();
}

}  // namespace spvdirect
