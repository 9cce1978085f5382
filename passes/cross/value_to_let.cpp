// --value-to-let. SPIRV-Cross prints a value inside the expression that uses
// it, a load as often as it is used, and shows a name only where it chose to
// make a temporary anyway. It always makes one for an OpCopyObject, so this
// pass puts one behind each value that should be a variable:
//
//   %a = OpLoad %float %p                   %a = OpLoad %float %p
//   %b = OpFMul %float %a %a    =>    %weight = OpCopyObject %float %a
//                                          %b = OpFMul %float %weight %weight

#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/cross/cross_faults.h"
#include "passes/cross/name_rules.h"
#include "passes/cross/scopes.h"
#include "passes/cross/statements.h"
#include "passes/cross/value_names.h"
#include "passes/ir/module_index.h"
#include "passes/utils/editing_pass.h"
#include "source/opt/pass.h"
#include "spirv-direct/source_passes.h"

namespace spvdirect {
namespace {

struct Binding {
  Instruction* value;
  std::string name;  // Empty if the value's OpName moves over.
  std::vector<spv::Decoration> decorations;
};

struct BindingPlan {
  std::vector<Binding> bindings;
  // Phis and copies are variables already, and may only lack their names.
  std::vector<std::pair<uint32_t, std::string>> debug_names;

  bool empty() const { return bindings.empty() && debug_names.empty(); }
};

class ValueToLetPass : public EditingPass {
 public:
  const char* name() const override { return "value-to-let"; }

  bool Edit(Editor& editor) override {
    const bool changed =
        IsLogicalShader(*context()) && AvoidSpirvCrossFaults(editor);
    return BindValues(editor) || changed;
  }

 private:
  static bool BindValues(Editor& editor) {
    const ModuleIndex& module = editor.module();
    const NameTable& names = module.names();
    const VariableTypes types(module);
    // Invented names must be valid in every language, with no renaming
    // afterwards.
    const NameRules rules(AllSourceLanguages());
    NameSupply supply(rules, NamesIn(ModuleScope(module, names, rules)));

    BindingPlan plan;
    for (Function* function : module.Functions()) {
      ValueNames value_names(module, *function, names, supply);
      PlanBindings(module, *function, names, types, value_names, plan);
      PlanDebugNames(*function, names, types, value_names, plan);
    }
    Apply(editor, plan);
    return !plan.empty();
  }

  static void PlanBindings(const ModuleIndex& module, Function& function,
                           const NameTable& names, const VariableTypes& types,
                           ValueNames& value_names, BindingPlan& plan) {
    for (Instruction* value :
         FindValuesToBind(module, function, types, value_names)) {
      const uint32_t id = value->result_id();
      Binding binding = {value};
      if (names.Of(id).empty()) {
        const std::string& debug_name = value_names.AuthorsName(id);
        binding.name =
            debug_name.empty() ? value_names.Invent(*value) : debug_name;
      }
      for (const spv::Decoration decoration :
           {spv::Decoration::RelaxedPrecision, spv::Decoration::NonUniform}) {
        if (module.Decorated(id, decoration)) {
          binding.decorations.push_back(decoration);
        }
      }
      plan.bindings.push_back(std::move(binding));
    }
  }

  static void PlanDebugNames(const Function& function, const NameTable& names,
                             const VariableTypes& types,
                             const ValueNames& value_names, BindingPlan& plan) {
    function.ForEachInst([&](const Instruction* inst) {
      const uint32_t id = inst->result_id();
      if (!types.IsBinding(*inst) || !names.Of(id).empty()) return;
      if (const std::string& name = value_names.AuthorsName(id);
          !name.empty()) {
        plan.debug_names.emplace_back(id, name);
      }
    });
  }

  // Decorations stay on the operation; names go to the copy.
  static void Apply(Editor& editor, const BindingPlan& plan) {
    const ModuleIndex& module = editor.module();
    std::unordered_map<Id, Id> copy_of;
    std::vector<std::unique_ptr<Instruction>> copies;
    for (const Binding& binding : plan.bindings) {
      const Id value = binding.value->result_id();
      copies.push_back(editor.New(
          spv::Op::OpCopyObject, binding.value->type_id(), {IdOperand(value)}));
      const Id copy = copy_of[value] = copies.back()->result_id();
      for (const auto& uses : {module.Uses(value), module.DebugUses(value)}) {
        for (const Use& use : uses)
          editor.SetOperand(use.user, use.operand, copy);
      }
    }
    editor.MoveNames(copy_of);
    for (size_t i = 0; i < copies.size(); ++i) {
      const Binding& binding = plan.bindings[i];
      const Id copy =
          editor.InsertAfter(std::move(copies[i]), binding.value)->result_id();
      editor.SetName(copy, binding.name);
      for (const spv::Decoration decoration : binding.decorations)
        editor.Decorate(copy, decoration);
    }
    for (const auto& [id, name] : plan.debug_names) editor.SetName(id, name);
  }
};

}  // namespace

spvtools::Optimizer::PassToken CreateValueToLetPass() {
  return spvtools::Optimizer::PassToken(std::make_unique<ValueToLetPass>());
}

}  // namespace spvdirect
