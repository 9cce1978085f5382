#include "passes/tables/returned_rows.h"

#include <algorithm>
#include <map>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"
#include "passes/ir/debug_info.h"
#include "passes/tables/families.h"

namespace spvdirect {
namespace {

using spv::Op;

// Empty unless all give constants, and some give different ones.
std::vector<Instruction*> ConstantReturns(const ModuleIndex& module,
                                          Function& function) {
  std::vector<Instruction*> returns;
  bool differ = false;
  for (BasicBlock& block : function) {
    Instruction* end = block.terminator();
    if (end->opcode() != Op::OpReturnValue) continue;
    const Op value = module.OpcodeOf(In(end, 0));
    if (value != Op::OpConstantComposite && value != Op::OpConstantNull)
      return {};
    returns.push_back(end);
    differ |= In(end, 0) != In(returns[0], 0);
  }
  if (!differ) returns.clear();
  return returns;
}

// Whether the result of `call` only goes to a local that is then read by
// elements. Any other use would keep the load of the row, as one more copy.
bool IsOnlyIndexed(const ModuleFacts& facts, const Instruction* call) {
  const ModuleIndex& module = facts.module;
  const std::vector<Use> uses = module.Uses(call->result_id());
  if (uses.size() != 1 || uses[0].user->opcode() != Op::OpStore) return false;
  const Instruction* store = uses[0].user;
  const Id variable = In(store, 0);
  if (module.OpcodeOf(variable) != Op::OpVariable ||
      module.IsGlobalVariable(variable) ||
      module.Def(variable)->NumInOperands() > 1 ||
      facts.aliasing.Root(variable).is_volatile) {
    return false;
  }
  const std::vector<Instruction*> accesses = LoadsAndStores(module, variable);
  return !accesses.empty() &&
         std::all_of(accesses.begin(), accesses.end(),
                     [&](const Instruction* access) {
                       return access == store ||
                              (access->opcode() == Op::OpLoad &&
                               !module.type(access->type_id()).holds_array);
                     });
}

void ReturnNumbers(Editor& editor, Function& function,
                   const std::vector<Instruction*>& returns) {
  const ModuleIndex& module = editor.module();
  Declarations& declarations = editor.declarations();
  const Id type = function.type_id();
  const Id uint = declarations.Unsigned();
  std::vector<Id> rows;
  std::map<Id, size_t> row_of;
  for (Instruction* end : returns) {
    const auto [row, is_new] = row_of.try_emplace(In(end, 0), rows.size());
    if (is_new) rows.push_back(row->first);
    editor.SetOperand(end, 0, declarations.Number(uint, row->second));
  }
  SetSignature(editor, function, uint);
  const Id constant = declarations.Composite(
      declarations.Array(type, static_cast<uint32_t>(rows.size())), rows);
  for (Instruction* call : CallsTo(module, function.result_id())) {
    Instruction* store = module.Uses(call->result_id())[0].user;
    DropDebugUses(editor, call);
    editor.RemoveDecoration(call->result_id(),
                            spv::Decoration::RelaxedPrecision);
    editor.SetResultType(call, uint);
    const Id table = declarations.Table(constant, module.Name(In(store, 0)));
    Builder builder(editor, store);
    const Id row = builder.Load(
        builder.Pointer({{table, {kAnyIndex}}, {call->result_id()}}));
    editor.SetOperand(store, 1, builder.Convert(row, type));
  }
}

}  // namespace

bool ReturnRowNumbers(Workspace& workspace, ScalarLayout& layout) {
  const ModuleIndex& module = workspace.module();
  if (!workspace.facts.has_room_for_globals()) return false;
  bool changed = false;
  for (Function* function : module.Functions()) {
    const Id id = function->result_id();
    if (!module.type(function->type_id()).holds_array) continue;
    const std::vector<Instruction*> returns =
        ConstantReturns(module, *function);
    const size_t scalars = returns.size() * layout.Count(function->type_id());
    if (scalars == 0 || scalars > kMaxTableScalars || !module.HasUses(id) ||
        IsExternal(module, id)) {
      continue;
    }
    const std::vector<Instruction*> calls = CallsTo(module, id);
    if (!std::all_of(calls.begin(), calls.end(), [&](const Instruction* call) {
          return IsOnlyIndexed(workspace.facts, call);
        })) {
      continue;
    }
    Fired(Rewrite::kTableOfRows);
    ReturnNumbers(workspace.editor, *function, returns);
    changed = true;
  }
  return changed;
}

}  // namespace spvdirect
