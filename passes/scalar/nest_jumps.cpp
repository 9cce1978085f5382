#include "passes/scalar/nest_jumps.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/scalar/early_exits.h"

namespace spvdirect {
namespace {

using spv::Op;

// A round takes the outermost regions that have jumps.
constexpr int kMaxNestingRounds = 8;

// Spares most functions the analysis of their control flow.
bool MayHaveJumps(const ModuleIndex& module, Function& function) {
  return std::any_of(function.begin(), function.end(), [&](BasicBlock& block) {
    if (block.terminator()->opcode() == Op::OpSwitch) return true;
    if (!block.IsLoopHeader()) return false;
    const std::vector<Use> uses = module.Uses(block.ContinueBlockId());
    return std::count_if(uses.begin(), uses.end(), [](const Use& use) {
             return use.user->IsBranch();
           }) > 1;
  });
}

std::optional<ExitRegion> RegionOf(const Block& header) {
  if (header.is_switch()) {
    if (Refuses(Check::kFallThrough, FallsThrough(header)) ||
        header.merge->is_continue_target)
      return {};
    return ExitRegion{&header, &header + 1, header.merge, header.merge};
  }
  const Block* next = header.continue_target;
  if (next == nullptr || next == &header || next->predecessors.size() < 2)
    return {};
  const auto& targets = header.successors;
  if (targets.size() == 2 && targets[0] != header.merge &&
      targets[1] != header.merge)
    return {};
  return ExitRegion{&header, &header + 1, next, next};
}

// A new block before the target, which all exits are to go through.
BasicBlock& AddEnd(Editor& editor, Function& function,
                   const ExitRegion& region) {
  BasicBlock& end = editor.AddBlock(function, editor.NewId());
  SetBranch(editor, end, region.target->id());
  if (region.header->is_switch()) {
    BasicBlock& header = *region.header->code;
    editor.SetOperand(header.GetMergeInst(), 0, end.id());
    Retarget(editor, header, region.target->id(), end.id());
  }
  return end;
}

bool NestOutermostJumps(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  const ControlFlow flow(function);
  std::vector<ExitPlan> plans;
  std::vector<const Block*> flagged_around(flow.blocks().size());
  for (const Block& header : flow.blocks()) {
    if (!header.reachable ||
        (!plans.empty() && &header < plans.back().region().end))
      continue;
    const std::optional<ExitRegion> region = RegionOf(header);
    if (!region) continue;
    std::optional<ExitPlan> plan =
        ExitPlan::Make(module, flow, *region, ExitPlan::Form::kNested);
    if (!plan || !plan->has_early_exit()) continue;
    for (const Block* block = region->first; block != region->end; ++block)
      flagged_around[flow.IndexOf(block)] = plan->FlaggedAround(*block);
    plans.push_back(std::move(*plan));
  }
  if (plans.empty()) return false;
  Temporaries temporaries(editor, function);
  // All at once, since a value may escape from one region through the next.
  EscapingValues(
      module, flow, plans.front().region().first, plans.back().region().end,
      [&](const Block& block) { return flagged_around[flow.IndexOf(&block)]; })
      .Demote(editor, temporaries);
  for (const ExitPlan& plan : plans)
    plan.Apply(editor, temporaries, AddEnd(editor, function, plan.region()));
  temporaries.Promote();
  return true;
}

}  // namespace

bool FallsThrough(const Block& header) {
  return std::any_of(header.successors.begin(), header.successors.end(),
                     [&](const Block* target) {
                       return target != header.merge &&
                              target->predecessors.size() >
                                  (target->latch ? 2 : 1);
                     });
}

bool NestJumps(Editor& editor, Function& function) {
  int rounds = 0;
  while (rounds < kMaxNestingRounds &&
         MayHaveJumps(editor.module(), function) &&
         NestOutermostJumps(editor, function))
    ++rounds;
  return rounds > 0;
}

}  // namespace spvdirect
