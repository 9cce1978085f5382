#include "passes/scalar/single_return.h"

#include <algorithm>
#include <optional>
#include <vector>
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/scalar/early_exits.h"

namespace spvdirect {
namespace {

using spv::Op;

bool CanReturnThroughTemporary(const Type& result) {
  return (result.holds_resource ? result.depth != 0
                                : !result.holds_storage_only) &&
         result.depth < kMaxTypeDepth - 1;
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
  const ControlFlow flow(function);
  std::vector<const Block*> returns;
  for (const Block& block : flow.blocks()) {
    if (block.terminator()->IsReturn()) returns.push_back(&block);
  }
  if (returns.empty() || (returns.size() == 1 && !returns[0]->parent))
    return true;
  if (returns[0]->terminator()->opcode() == Op::OpReturnValue &&
      !CanReturnThroughTemporary(module.type(function.type_id())))
    return false;

  const Block* first = flow.blocks().data();
  const ExitRegion body{nullptr, first, first + flow.blocks().size(), nullptr};
  std::optional<ExitPlan> plan =
      ExitPlan::Make(module, flow, body, ExitPlan::Form::kNested);
  const bool breaks = !plan;
  if (breaks) plan = ExitPlan::Make(module, flow, body, ExitPlan::Form::kBreaks);
  if (!plan) return false;

  Temporaries temporaries(editor, function);
  EscapingValues(module, flow, body.first, body.end, [&](const Block& block) {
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
