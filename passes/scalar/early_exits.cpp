#include "passes/scalar/early_exits.h"

#include <algorithm>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/universal_limits.h"

namespace spvdirect {
namespace {

using spv::Op;

// Each nested exit adds a level to all the code after it, and validators and
// drivers take time for each level of each block.
constexpr uint32_t kMaxAddedDepth = 64;

bool IsBreakable(const Block& header) {
  return header.merge && !header.is_if();
}

// Without the back edge, if `block` heads a loop.
std::vector<const Block*> EntriesOf(const Block& block) {
  std::vector<const Block*> entries;
  for (const Block* from : block.predecessors) {
    if (from < &block) entries.push_back(from);
  }
  return entries;
}

// Whether the code after the construct of `header` can move into one of its
// arms.
bool CanNestRest(const Block& header) {
  const std::vector<const Block*> entries = EntriesOf(*header.merge);
  return entries.empty() ||
         (header.is_if() && entries.size() == 1 &&
          (entries[0] == &header ||
           entries[0]->terminator()->opcode() == Op::OpBranch));
}

void AddSelectionMerge(Editor& editor, BasicBlock& header, Id merge) {
  const Instruction* branch = header.terminator();
  SetIf(editor, header, In(branch, 0), In(branch, 1), In(branch, 2), merge);
}

}  // namespace

class ExitRewriter {
 public:
  ExitRewriter(Editor& editor, Temporaries& temporaries, const ExitPlan& plan,
               BasicBlock& end)
      : editor_(editor),
        temporaries_(temporaries),
        plan_(plan),
        region_(plan.region_),
        joins_{&end} {}

  void Run() {
    Function& function = *joins_[0]->GetParent();
    for (size_t i = 1; i < plan_.joins_.size(); ++i) {
      joins_.push_back(&editor_.AddBlock(function, editor_.NewId()));
      SetBranch(editor_, *joins_[i], joins_[plan_.joins_[i].outer]->id());
    }
    if (plan_.needs_flag_) {
      flag_ = temporaries_.Add(editor_.declarations().Bool());
      Builder(editor_, region_.header ? region_.header->terminator()
                                      : AfterVariables(function))
          .Store(flag_, editor_.declarations().Boolean(false));
    }
    if (region_.target)
      DemotePhis(editor_, temporaries_, *plan_.flow_, *region_.target,
                 *joins_[0]);
    for (const Block* block = region_.first; block != region_.end; ++block) {
      const ExitPlan::BlockPlan& plan = plan_.Of(block);
      if (plan.join && plan.inner_join != *plan.join) GiveNewMerge(*block);
      if (plan.is_flagged) TestFlagAfter(*block);
      if (plan.is_exit) RedirectExit(*block);
    }
  }

 private:
  BasicBlock& InnerJoinOf(const Block* block) const {
    return *joins_[plan_.Of(block).inner_join];
  }

  void GiveNewMerge(const Block& header) {
    const Id merge = InnerJoinOf(&header).id();
    if (header.merge) {
      editor_.SetOperand(header.code->GetMergeInst(), 0, merge);
    } else {
      AddSelectionMerge(editor_, *header.code, merge);
    }
  }

  void TestFlagAfter(const Block& header) {
    const Block& rest = *header.merge;
    BasicBlock& test = InnerJoinOf(&header);
    DemotePhis(editor_, temporaries_, *plan_.flow_, rest, test);
    for (const Block* from : EntriesOf(rest))
      Redirect(*from, rest, header.is_if() ? InnerJoinOf(from) : test);
    const size_t skip = *plan_.Of(&rest).join;
    Instruction* branch = test.terminator();
    editor_.Morph(branch, Op::OpBranchConditional,
                  IdOperands({Builder(editor_, branch).Load(flag_),
                              joins_[skip]->id(), rest.id()}));
    if (!plan_.joins_[skip].is_break_target)
      AddSelectionMerge(editor_, test, joins_[skip]->id());
  }

  void RedirectExit(const Block& block) {
    if (flag_) {
      Builder builder(editor_, block.terminator());
      builder.Store(flag_, ExitIsTaken(builder, block.terminator()));
    }
    if (region_.target) {
      Redirect(block, *region_.target, InnerJoinOf(&block));
    } else {
      SetBranch(editor_, *block.code, InnerJoinOf(&block).id());
    }
  }

  Id ExitIsTaken(Builder& builder, const Instruction* branch) const {
    if (branch->opcode() != Op::OpBranchConditional ||
        In(branch, 1) == In(branch, 2))
      return editor_.declarations().Boolean(true);
    return In(branch, 1) == region_.target->id()
               ? In(branch, 0)
               : builder.Emit(Op::OpLogicalNot, editor_.declarations().Bool(),
                              {IdOperand(In(branch, 0))});
  }

  void Redirect(const Block& from, const Block& before,
                const BasicBlock& after) {
    Retarget(editor_, *from.code, before.id(), after.id());
    // From SPIR-V 1.6 the two targets must differ.
    const Instruction* branch = from.terminator();
    if (branch->opcode() == Op::OpBranchConditional &&
        In(branch, 1) == In(branch, 2))
      SetBranch(editor_, *from.code, after.id());
  }

  Editor& editor_;
  Temporaries& temporaries_;
  const ExitPlan& plan_;
  const ExitRegion& region_;
  std::vector<BasicBlock*> joins_;
  Id flag_ = 0;
};

ExitPlan::ExitPlan(const ControlFlow& flow, const ExitRegion& region)
    : flow_(&flow), region_(region), blocks_(region.end - region.first) {}

std::optional<ExitPlan> ExitPlan::Make(const ModuleIndex& module,
                                       const ControlFlow& flow,
                                       const ExitRegion& region, Form form) {
  ExitPlan plan(flow, region);
  if (!plan.FindExits()) return {};
  plan.joins_.push_back({0, 0, form == Form::kBreaks});
  for (const Block* block = region.first; block != region.end; ++block) {
    if (block->reachable && !plan.PlaceJoins(*block)) return {};
  }
  if (!plan.CanCarryValues(module)) return {};
  return plan;
}

bool ExitPlan::FindExits() {
  for (const Block* block = region_.first; block != region_.end; ++block) {
    const auto& targets = block->successors;
    if (region_.target
            ? std::count(targets.begin(), targets.end(), region_.target) == 0
            : !block->terminator()->IsReturn())
      continue;
    if (IsBreakable(*block)) return false;
    Of(block).is_exit = true;
    const bool may_go_on =
        block->merge ||
        std::any_of(targets.begin(), targets.end(),
                    [&](const Block* to) { return Contains(to); });
    for (const Block* header = may_go_on ? block : block->parent;
         header != region_.header && !Of(header).holds_exit;
         header = header->parent) {
      has_early_exit_ = Of(header).holds_exit = true;
    }
  }
  return true;
}

size_t ExitPlan::AddJoin(size_t outer, bool is_break_target) {
  const uint32_t depth = joins_[outer].depth + !is_break_target;
  joins_.push_back({outer, depth, is_break_target});
  return joins_.size() - 1;
}

// Code that moves into an arm is dominated by the end of that arm, so a block
// takes the join of its dominator.
bool ExitPlan::PlaceJoins(const Block& block) {
  BlockPlan& plan = Of(&block);
  if (!plan.join)
    plan.join = Contains(block.dominator) ? Of(block.dominator).inner_join : 0;
  if (Contains(block.parent)) {
    const BlockPlan& parent = Of(block.parent);
    plan.flagged_around =
        parent.is_flagged ? block.parent : parent.flagged_around;
  }
  const size_t join = plan.inner_join = *plan.join;
  const uint32_t added_depth = joins_[join].depth;
  if (added_depth > kMaxAddedDepth ||
      block.depth + added_depth + 2 >= kMaxConstructDepth)
    return false;
  if (Refuses(Check::kArmsJoinEarly, JoinsNestedCode(block))) return false;
  const bool can_break = joins_[join].is_break_target;
  if (!plan.holds_exit || (can_break && !IsBreakable(block))) return true;
  plan.inner_join = AddJoin(join, IsBreakable(block));
  if (block.merge == nullptr) return true;
  if (!Contains(block.merge) || block.merge->is_continue_target) return false;
  if (!CanNestRest(block)) {
    needs_flag_ = plan.is_flagged = true;
    Of(block.merge).join = can_break ? join : AddJoin(join, false);
  }
  return true;
}

// An arm may run on into the other before the merge block. If it has an exit,
// that would be a branch out of the if that its rest is nested in.
bool ExitPlan::JoinsNestedCode(const Block& block) const {
  return !block.is_merge && !block.is_continue_target &&
         std::any_of(block.predecessors.begin(), block.predecessors.end(),
                     [&](const Block* from) {
                       return from < &block && Contains(from) &&
                              Of(from).inner_join != Of(&block).join;
                     });
}

bool ExitPlan::CanCarryValues(const ModuleIndex& module) const {
  if (region_.target && !CanDemotePhis(module, *region_.target)) return false;
  if (!needs_flag_) return true;
  for (const Block* block = region_.first; block != region_.end; ++block) {
    if (Of(block).is_flagged && !CanDemotePhis(module, *block->merge))
      return false;
  }
  return EscapingValues(
             module, *flow_, region_.first, region_.end,
             [this](const Block& block) { return FlaggedAround(block); })
      .can_demote();
}

const Block* ExitPlan::FlaggedAround(const Block& block) const {
  return Contains(&block) ? Of(&block).flagged_around : nullptr;
}

void ExitPlan::Apply(Editor& editor, Temporaries& temporaries,
                     BasicBlock& end) const {
  Fired(needs_flag_ ? Rewrite::kFlagExits : Rewrite::kNestExits);
  ExitRewriter(editor, temporaries, *this, end).Run();
}

}  // namespace spvdirect
