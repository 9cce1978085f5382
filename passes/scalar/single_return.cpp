#include "passes/scalar/single_return.h"

#include <algorithm>
#include <optional>
#include <vector>
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/scalar/early_exits.h"
#include "passes/scalar/resources.h"
#include <functional>
#include <set>

namespace spvdirect {
namespace {

using spv::Op;

bool CanReturnThroughTemporary(const Type& result) {
  return (result.holds_resource ? result.depth != 0
                                : !result.holds_storage_only) &&
         result.depth < kMaxTypeDepth - 1;
}

// The instructions of `block`, if all it does is return a value or a local.
std::vector<Instruction*> BareReturnIn(const ModuleIndex& module,
                                       BasicBlock& block) {
  std::vector<Instruction*> code;
  if (block.terminator()->opcode() != Op::OpReturnValue) return code;
  for (Instruction& inst : block) {
    if (module.IsDebug(&inst)) continue;
    const bool loads_result =
        inst.opcode() == Op::OpLoad &&
        inst.result_id() == In(block.terminator(), 0) &&
        module.PointsToOwnMemory(In(&inst, 0));
    if (!loads_result && &inst != block.terminator()) return {};
    code.push_back(&inst);
  }
  return code;
}

// Saves the flag that a last return would need after an if with early ones.
//
//   if (a) r = x; else if (b) return y; return r;
//     =>   if (a) { r = x; return r; } else if (b) return y; return r;
bool CopyReturnsIntoArms(Editor& editor, const std::vector<const Block*>& returns) {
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
    const std::vector<Instruction*> code =
        BareReturnIn(editor.module(), *merge->code);
    for (const Block* from : merge->predecessors) {
      Instruction* branch = from->terminator();
      if (code.empty() || branch->opcode() != Op::OpBranch ||
          from->continue_target)
        continue;
      const Id result = code.size() == 1
                            ? In(code[0], 0)
                            : Repeat(editor, code[0], branch)->result_id();
      editor.Morph(branch, Op::OpReturnValue, {IdOperand(result)});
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

}  // namespace

bool MakeSingleReturn(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  std::optional<ControlFlow> flow(std::in_place, function);
  std::vector<const Block*> returns = ReturnsOf(*flow);
  if (returns.empty() || (returns.size() == 1 && !returns[0]->parent))
    return true;
  if (returns[0]->terminator()->opcode() == Op::OpReturnValue &&
      !CanReturnThroughTemporary(module.type(function.type_id())))
    return false;

  if (!getenv("NODUP") && CopyReturnsIntoArms(editor, returns)) {
    RemoveUnreachableBlocks(editor, function);
    returns = ReturnsOf(flow.emplace(function));
  }
  const Block* first = flow->blocks().data();
  const ExitRegion body{nullptr, first, first + flow->blocks().size(), nullptr};
  std::optional<ExitPlan> plan =
      ExitPlan::Make(module, *flow, body, ExitPlan::Form::kNested);
  const bool breaks = !plan;
  if (breaks) plan = ExitPlan::Make(module, *flow, body, ExitPlan::Form::kBreaks);
  if (!plan) return false;

  Temporaries temporaries(editor, function);
  EscapingValues(module, *flow, body.first, body.end, [&](const Block& block) {
    return plan->FlaggedAround(block);
  }).Demote(editor, temporaries);
  BasicBlock& end = AddCommonReturn(editor, temporaries, function, returns);
  plan->Apply(editor, temporaries, end);
  if (breaks) {
    BasicBlock& entry = *function.begin();
    const Id rest = SplitBlock(editor, entry, AfterVariables(function)).id();
    SetBreakableScope(editor, entry, rest, end.id());
  }
  temporaries.Promote();
  return true;
}

}  // namespace spvdirect
