#include "passes/scalar/unroll.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/code_copier.h"
#include "passes/ir/universal_limits.h"
#include "passes/scalar/constant_branches.h"
#include "passes/scalar/escaping_values.h"
#include "passes/scalar/trip_count.h"

namespace spvdirect {
namespace {

using spv::Op;

// Cost rules. A loop that is left keeps its hint, for the driver.
constexpr uint32_t kMaxRepeats = 1024;
// The copies of a loop with a break or a return stay apart, so they share
// little.
constexpr size_t kMaxInstructionsWithExit = 2048;

bool AsksForUnrolling(const BasicBlock& block) {
  const Instruction* merge = block.GetLoopMergeInst();
  return merge && (In(merge, 2) & uint32_t(spv::LoopControlMask::Unroll));
}

struct UnrollPlan {
  const Block* header;
  TripCount trips;
  bool has_continue;  // Each copy then needs a switch of its own to break out
                      // of.
};

// Whether a branch from `from` to a block of the loop `header` leaves a switch.
bool LeavesSwitch(const Block* from, const Block& header) {
  for (const Block* inner = from; inner && inner != &header;
       inner = inner->parent) {
    if (inner->is_switch()) return true;
  }
  return false;
}

// Copies of a loop that stays a loop make a module larger and no faster.
bool HoldsLoopThatStays(const ModuleIndex& module, const ControlFlow& flow,
                        const Block& header) {
  return std::any_of(&header + 1, header.merge, [&](const Block& block) {
    return block.continue_target &&
           !(AsksForUnrolling(*block.code) &&
             MayGetTripCount(module, flow, block, header));
  });
}

std::optional<UnrollPlan> PlanUnrolling(const ModuleIndex& module,
                                        const ControlFlow& flow,
                                        const Block& header, size_t& budget) {
  const std::optional<TripCount> trips =
      FindTripCount(module, flow, header, kMaxRepeats);
  if (!trips || HoldsLoopThatStays(module, flow, header)) return {};
  const Block* test = trips->test;
  const Block* exit =
      flow.BlockOf(In(test->terminator(), trips->stays_if ? 2 : 1));
  size_t size = 0;
  for (Point at = header.begin; at < header.merge->begin; ++at)
    size += !module.IsDebug(flow.At(at));
  uint32_t depth = 0;
  bool has_return = false;
  for (const Block* block = &header; block != header.merge; ++block) {
    depth = std::max(depth, block->depth);
    has_return |= block->reachable && block->successors.empty();
  }

  const Block* next = header.continue_target;
  bool has_break = false;
  bool has_continue = false;
  bool leaves_switch = false;
  for (const Block* from : header.merge->predecessors) {
    if (!header.Encloses(from->begin)) continue;
    has_break |=
        from != test && !(from == exit && exit->predecessors.size() == 1);
    leaves_switch |= LeavesSwitch(from, header);
  }
  for (const Block* from : next->predecessors) {
    if (next == &header || from >= next) continue;
    const bool is_nested = from != &header && from->parent != &header;
    has_continue |= from != test &&
                    (is_nested || from->terminator()->opcode() != Op::OpBranch);
    leaves_switch |= LeavesSwitch(from, header);
  }
  // The test becomes a plain branch, so nothing else may need its merge block.
  const bool test_has_join =
      test != &header && test->merge && !IsReachedPlainly(test->merge, *test);
  // A branch may leave only the innermost switch.
  const bool forks_in_header =
      header.successors.size() == 2 && test != &header &&
      std::count(header.successors.begin(), header.successors.end(),
                 header.merge) == 0;
  if (Refuses(Check::kLoopExits, leaves_switch || (has_break && has_continue) ||
                                     forks_in_header || test_has_join) ||
      depth + 2 >= kMaxConstructDepth ||
      size * trips->repeats > (has_break || has_return
                                   ? std::min(budget, kMaxInstructionsWithExit)
                                   : budget)) {
    return {};
  }
  const EscapingValues escaping(
      module, flow, &header, header.merge, [&header](const Block& block) {
        return header.Encloses(block.begin) ? &header : nullptr;
      });
  if (!escaping.can_demote()) return {};
  budget -= size * trips->repeats;
  return UnrollPlan{&header, *trips, has_continue};
}

class LoopUnroller {
 public:
  LoopUnroller(Editor& editor, Function& function, const UnrollPlan& plan)
      : editor_(editor),
        function_(function),
        plan_(plan),
        header_(*plan.header),
        merge_(*header_.merge) {}

  void Run() {
    Fired(Rewrite::kUnrollLoop);
    for (Instruction* phi = &*header_.code->begin(); phi->opcode() == Op::OpPhi;
         phi = phi->NextNode()) {
      const bool enters_first = In(phi, 1) != header_.latch->id();
      carried_.push_back(
          {phi, In(phi, enters_first ? 0 : 2), In(phi, enters_first ? 2 : 0)});
    }
    for (Instruction* phi = &*merge_.code->begin(); phi->opcode() == Op::OpPhi;
         phi = phi->NextNode())
      exit_phis_.push_back({phi, InOperands(phi)});
    const Id first = editor_.NewId();
    Id start = first;
    for (uint32_t i = 0; i <= plan_.trips.repeats; ++i)
      start = CopyIteration(start, i == plan_.trips.repeats);
    editor_.Append(editor_.New(Op::OpUnreachable, 0, {}),
                   editor_.AddBlock(function_, start));
    for (ExitPhi& exit : exit_phis_)
      editor_.SetOperands(exit.phi, std::move(exit.operands));
    // That leaves the old blocks unreachable.
    while (header_.code->begin() != header_.code->end())
      editor_.Kill(&*header_.code->tail());
    SetBreakableScope(editor_, *header_.code, first, merge_.id());
  }

 private:
  struct Carried {
    const Instruction* phi;
    Id value;  // In the next copy.
    Id next;   // On the back edge of the original.
  };
  struct ExitPhi {
    Instruction* phi;
    Operands operands;
  };

  // Returns the label that the next copy must start with.
  Id CopyIteration(Id start, bool is_last) {
    CodeCopier copier(editor_, merge_.begin - header_.begin);
    for (const Carried& carried : carried_)
      copier.Map(carried.phi->result_id(), carried.value);
    for (const Block* block = &header_; block != &merge_; ++block)
      copier.MapNewIds(*block->code);
    const Id next_start = editor_.NewId();
    for (const Block* block = &header_; block != &merge_; ++block) {
      BasicBlock& copy = editor_.AddBlock(function_, copier[block->id()]);
      for (const Instruction& inst : *block->code) {
        const bool is_of_loop =
            block == &header_ &&
            (inst.opcode() == Op::OpPhi || inst.opcode() == Op::OpLoopMerge);
        if (!is_of_loop) editor_.Append(copier.Copy(inst), copy);
      }
      if (block == header_.latch)
        Retarget(editor_, copy, copier[header_.id()], next_start);
      if (block == plan_.trips.test)
        SetBranch(
            editor_, copy,
            In(copy.terminator(), plan_.trips.stays_if != is_last ? 1 : 2));
    }
    BasicBlock& entry = editor_.AddBlock(function_, start);
    // Where the test comes first, the last copy never gets to a continue.
    if (plan_.has_continue &&
        (!is_last || plan_.trips.test >= header_.continue_target)) {
      SetBreakableScope(editor_, entry, copier[header_.id()],
                        copier[header_.continue_target->id()]);
    } else {
      SetBranch(editor_, entry, copier[header_.id()]);
    }
    for (ExitPhi& exit : exit_phis_) {
      for (uint32_t i = 0; i < exit.phi->NumInOperands(); i += 2) {
        const Id from = In(exit.phi, i + 1);
        if (copier[from] != from)
          exit.operands.insert(
              exit.operands.end(),
              {IdOperand(copier[In(exit.phi, i)]), IdOperand(copier[from])});
      }
    }
    for (Carried& carried : carried_) carried.value = copier[carried.next];
    return next_start;
  }

  Editor& editor_;
  Function& function_;
  const UnrollPlan& plan_;
  const Block& header_;
  const Block& merge_;
  std::vector<Carried> carried_;
  std::vector<ExitPhi> exit_phis_;
};

}  // namespace

bool UnrollLoops(Editor& editor, Function& function, size_t& budget) {
  if (std::none_of(function.begin(), function.end(), AsksForUnrolling))
    return false;
  const ControlFlow flow(function);
  std::vector<UnrollPlan> plans;
  for (const Block& block : flow.blocks()) {
    // The phis of a header that is also the merge block of an unrolled loop
    // change.
    const bool waits = !plans.empty() && &block <= plans.back().header->merge;
    if (waits || !AsksForUnrolling(*block.code)) continue;
    if (auto plan = PlanUnrolling(editor.module(), flow, block, budget))
      plans.push_back(*plan);
  }
  if (plans.empty()) return false;
  Temporaries temporaries(editor, function);
  // All at once, since a value may escape from one loop through the next.
  std::vector<const Block*> loop_of(flow.blocks().size());
  for (const UnrollPlan& plan : plans) {
    std::fill(&loop_of[flow.IndexOf(plan.header)],
              &loop_of[flow.IndexOf(plan.header->merge)], plan.header);
  }
  EscapingValues(
      editor.module(), flow, plans.front().header, plans.back().header->merge,
      [&](const Block& block) { return loop_of[flow.IndexOf(&block)]; })
      .Demote(editor, temporaries);
  for (const UnrollPlan& plan : plans)
    LoopUnroller(editor, function, plan).Run();
  temporaries.Promote();
  return true;
}

}  // namespace spvdirect
