#include "passes/scalar/single_return.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/code_copier.h"
#include "passes/scalar/driver_costs.h"
#include "passes/scalar/early_exits.h"

namespace spvdirect {
namespace {

using spv::Op;

// Cost rules, for code that is copied to save a flag.
constexpr size_t kMaxCopiedInstructions = 8;
constexpr size_t kMaxCopiedWork = 4;

bool CanReturnThroughTemporary(const Type& result, bool may_store_resources) {
  return (result.holds_resource ? result.depth != 0 || may_store_resources
                                : !result.holds_storage_only) &&
         result.depth < kMaxTypeDepth - 1;
}

// The instructions of `block`, if all it does is compute a cheap result from
// locals, and return it.
std::vector<const Instruction*> ShortReturnIn(const ModuleIndex& module,
                                              const BasicBlock& block) {
  std::vector<const Instruction*> code;
  if (block.ctail()->opcode() != Op::OpReturnValue) return code;
  size_t work = 0;
  for (const Instruction& inst : block) {
    if (module.IsDebug(&inst)) continue;
    if (inst.opcode() == Op::OpLoad || IsAccessChain(inst.opcode())) {
      if (!module.PointsToOwnMemory(In(&inst, 0))) return {};
    } else if (!inst.IsReturn()) {
      if (inst.opcode() == Op::OpPhi || !CanSpeculate(module, &inst)) return {};
      work += WorkOf(module, &inst);
    }
    code.push_back(&inst);
    if (code.size() > kMaxCopiedInstructions || work > kMaxCopiedWork)
      return {};
  }
  return code;
}

void ReplaceBranch(Editor& editor, BasicBlock& block, const BasicBlock& target,
                   const std::vector<const Instruction*>& code) {
  Fired(Rewrite::kCopyReturn);
  CodeCopier copier(editor, code.size());
  copier.MapNewIds(target);
  editor.Kill(block.terminator());
  for (const Instruction* inst : code) editor.Append(copier.Copy(*inst), block);
}

// Saves the flag that a last return would need after an if with early ones.
//
//   if (a) r = x; else if (b) return y; return r;
//     =>   if (a) { r = x; return r; } else if (b) return y; return r;
bool CopyReturnsIntoArms(Editor& editor,
                         const std::vector<const Block*>& returns) {
  // Later merge blocks first, so that a return rises through nested ifs.
  std::set<const Block*, std::greater<>> merges;
  for (const Block* block : returns) {
    for (const Block* header = block->parent;
         header && header->is_if() && merges.insert(header->merge).second;)
      header = header->parent;
  }
  bool changed = false;
  for (const Block* merge : merges) {
    if (merge->predecessors.size() < 2) continue;
    const std::vector<const Instruction*> code =
        ShortReturnIn(editor.module(), *merge->code);
    for (const Block* from : merge->predecessors) {
      if (code.empty() || from->terminator()->opcode() != Op::OpBranch ||
          from->continue_target)
        continue;
      ReplaceBranch(editor, *from->code, *merge->code, code);
      changed = true;
    }
  }
  return changed;
}

std::vector<const Block*> ReturnsOf(const ControlFlow& flow) {
  std::vector<const Block*> returns;
  for (const Block& block : flow.blocks()) {
    if (block.terminator()->IsReturn()) returns.push_back(&block);
  }
  return returns;
}

// A new block that returns what any of `returns` would have.
BasicBlock& AddCommonReturn(Editor& editor, Temporaries& temporaries,
                            Function& function,
                            const std::vector<const Block*>& returns) {
  BasicBlock& block = editor.AddBlock(function, editor.NewId());
  Instruction* end = editor.Append(editor.New(Op::OpReturn, 0, {}), block);
  if (returns[0]->terminator()->opcode() == Op::OpReturn) return block;
  const Id result = temporaries.Add(function.type_id());
  for (const Block* from : returns)
    Builder(editor, from->terminator())
        .Store(result, In(from->terminator(), 0));
  editor.Morph(end, Op::OpReturnValue,
               {IdOperand(Builder(editor, end).Load(result))});
  return block;
}

enum class Outcome { kUnchanged, kMerged, kRefused };

// With `may_break`, returns that cannot be nested break out of a switch.
Outcome MergeReturns(Editor& editor, Function& function, bool may_break,
                     bool may_store_resources) {
  const ModuleIndex& module = editor.module();
  std::optional<ControlFlow> flow(std::in_place, function);
  std::vector<const Block*> returns = ReturnsOf(*flow);
  if (returns.empty() || (returns.size() == 1 && !returns[0]->parent))
    return Outcome::kUnchanged;
  if (returns[0]->terminator()->opcode() == Op::OpReturnValue &&
      !CanReturnThroughTemporary(module.type(function.type_id()),
                                 may_store_resources))
    return Outcome::kRefused;

  const auto plan_as = [&](ExitPlan::Form form) {
    const Block* first = flow->blocks().data();
    return ExitPlan::Make(
        module, *flow, {nullptr, first, first + flow->blocks().size(), nullptr},
        form);
  };
  std::optional<ExitPlan> plan = plan_as(ExitPlan::Form::kNested);
  if (plan && plan->needs_flag() && CopyReturnsIntoArms(editor, returns)) {
    RemoveUnreachableBlocks(editor, function);
    returns = ReturnsOf(flow.emplace(function));
    plan = plan_as(ExitPlan::Form::kNested);
    // The copies may lie deeper than any return did. Breaks need no more flags
    // than before.
    may_break = true;
  }
  const bool breaks = !plan && may_break;
  if (breaks) plan = plan_as(ExitPlan::Form::kBreaks);
  if (!plan) return Outcome::kRefused;

  Temporaries temporaries(editor, function);
  EscapingValues(module, *flow, plan->region().first, plan->region().end,
                 [&](const Block& block) { return plan->FlaggedAround(block); })
      .Demote(editor, temporaries);
  BasicBlock& end = AddCommonReturn(editor, temporaries, function, returns);
  plan->Apply(editor, temporaries, end);
  if (breaks) {
    BasicBlock& entry = *function.begin();
    const Id rest = SplitBlock(editor, entry, AfterVariables(function)).id();
    SetBreakableScope(editor, entry, rest, end.id());
  }
  temporaries.Promote();
  return Outcome::kMerged;
}

}  // namespace

bool MakeSingleReturn(Editor& editor, Function& function,
                      bool may_store_resources) {
  return MergeReturns(editor, function, /*may_break=*/true,
                      may_store_resources) != Outcome::kRefused;
}

bool NestReturns(Editor& editor, Function& function) {
  const auto returns = [](BasicBlock& block) { return block.IsReturn(); };
  return std::count_if(function.begin(), function.end(), returns) > 1 &&
         MergeReturns(editor, function, /*may_break=*/false,
                      /*may_store_resources=*/false) == Outcome::kMerged;
}

}  // namespace spvdirect
