#include "passes/ir/cloner.h"

#include "passes/ir/debug_info.h"
#include "passes/ir/lineage.h"

namespace spvdirect {
namespace {

// Deep calls would otherwise make names that no instruction can hold.
constexpr size_t kMaxNameLength = 200;

}  // namespace

Cloner::Clone Cloner::Copy(Function& original, const std::string& suffix,
                           const std::vector<bool>& dropped_parameters) {
  const ModuleIndex& module = editor_.module();
  std::unordered_map<Id, Id> new_ids;
  original.ForEachInst([&](const Instruction* inst) {
    if (inst->HasResultId()) new_ids[inst->result_id()] = editor_.NewId();
  });
  const Id id = new_ids[original.result_id()];
  CloneDebugScopes(editor_, original, new_ids);
  const auto renamed = [&](Id old) {
    const auto found = new_ids.find(old);
    return found == new_ids.end() ? old : found->second;
  };
  const auto rename_scope = [&](Instruction& inst) {
    const spvtools::opt::DebugScope& scope = inst.GetDebugScope();
    if (scope.GetLexicalScope() == 0) return;
    inst.SetDebugScope(
        {renamed(scope.GetLexicalScope()), renamed(scope.GetInlinedAt())});
  };
  const auto copy = [&](const Instruction& inst) {
    std::unique_ptr<Instruction> clone(inst.Clone(editor_.context()));
    clone->ForEachId([&](Id* operand) { *operand = renamed(*operand); });
    // A merge instruction has no scope, but its line has one.
    for (Instruction& line : clone->dbg_line_insts()) rename_scope(line);
    rename_scope(*clone);
    if (inst.HasResultId()) {
      NoteDerived(module, {inst.result_id(), {}}, clone->result_id());
      editor_.CopyDecorations(inst.result_id(), clone->result_id());
      if (clone->result_id() != id) {
        editor_.SetName(clone->result_id(), module.Name(inst.result_id()));
      }
    }
    instructions_cloned_ += !module.IsDebug(&inst);
    return clone;
  };

  auto function = std::make_unique<Function>(copy(original.DefInst()));
  std::vector<Id> parameters;
  original.ForEachParam([&](const Instruction* parameter) {
    if (dropped_parameters.empty() || !dropped_parameters[parameters.size()]) {
      function->AddParameter(copy(*parameter));
    }
    parameters.push_back(new_ids[parameter->result_id()]);
  });
  for (BasicBlock& block : original) {
    auto clone = std::make_unique<BasicBlock>(copy(*block.GetLabelInst()));
    for (const Instruction& inst : block) clone->AddInstruction(copy(inst));
    clone->SetParent(function.get());
    function->AddBasicBlock(std::move(clone));
  }
  function->SetFunctionEnd(copy(*original.EndInst()));
  editor_.SetName(id, UniqueName(module.Name(original.result_id()), suffix));
  return {&editor_.AddFunction(std::move(function)), std::move(parameters)};
}

std::string Cloner::UniqueName(const std::string& original,
                               const std::string& suffix) {
  if (original.empty()) return "";
  if (names_.empty()) {
    for (const Instruction& inst : editor_.context()->debugs2()) {
      if (inst.opcode() == spv::Op::OpName) {
        names_.insert(WithoutSignature(inst.GetInOperand(1).AsString()));
      }
    }
  }
  std::string stem = original + suffix;
  if (stem.size() > kMaxNameLength) {
    stem.resize(std::min(stem.find('_', kMaxNameLength), stem.size()));
  }
  std::string name = stem;
  while (!names_.insert(name).second) {
    name = stem + "_" + std::to_string(++last_number_[stem]);
  }
  return name;
}

Id AddParameter(Editor& editor, Function& function, Id type,
                const std::string& name) {
  auto parameter = editor.New(spv::Op::OpFunctionParameter, type, {});
  const Id id = editor.Register(parameter.get())->result_id();
  function.AddParameter(std::move(parameter));
  editor.DecorateIfAddress(id);
  if (!editor.module().Name(function.result_id()).empty()) {
    editor.SetName(id, name);
  }
  return id;
}

void SetSignature(Editor& editor, Function& function, Id result_type) {
  std::vector<Id> types;
  function.ForEachParam([&](const Instruction* parameter) {
    types.push_back(parameter->type_id());
  });
  Instruction& def = function.DefInst();
  if (def.type_id() != result_type) {
    editor.context()->get_decoration_mgr()->RemoveDecorationsFrom(
        def.result_id());
  }
  def.SetResultType(result_type);
  def.SetInOperand(1, {editor.declarations().FunctionType(result_type, types)});
}

void DropControl(Function& function, spv::FunctionControlMask control) {
  function.DefInst().SetInOperand(
      0, {function.control_mask() & ~uint32_t(control)});
}

}  // namespace spvdirect
